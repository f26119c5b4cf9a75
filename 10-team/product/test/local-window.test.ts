import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { chat } from "./support/brine.ts";
import { calling, delta, fakeOpenai, finish } from "./support/fake-openai.ts";
import { folder } from "./support/files.ts";
import { serve } from "./support/serve.ts";
import { shown } from "./support/shared/openai.ts";

/** Like Ollama, it lists a model and its window only once the model is loaded. */
function ollamaPaths(server) {
  let isLoaded = false;
  return async (request) => {
    if (request.url === "/api/generate") {
      isLoaded = (await json(request)).model === "x";
      return { done: true };
    }
    const models = isLoaded ? [{ name: "x:latest", context_length: server.window }] : [];
    return request.url === "/api/ps" ? { models } : undefined;
  };
}

async function fakeOllama(window, ...script) {
  const api = Object.assign(await fakeOpenai("ollama", ...script), { window });
  api.other = ollamaPaths(api);
  return api;
}

/** Stands in for the features, whose tools and prompts take about 4,000 tokens. */
const LONG_PROMPT = { "BOOTSTRAP.md": "Keep the jars cool. ".repeat(500) };
const tokensIn = (body) => JSON.stringify(body).length / 4;

test("Ollama's default window stops the turn with the fix, and the fix works", async () => {
  const api = await fakeOllama(4096);
  const { workspace, stderr } = await chat(["hi"], { ...api, workspace: folder(LONG_PROMPT) });
  expect(stderr).toMatch(/window of 4,096 tokens.*OLLAMA_CONTEXT_LENGTH=32768/);
  expect(api.requests).toEqual([]);

  api.window = 32_768;
  const run = await chat(["again", "/context"], { ...api, workspace, args: [...api.args, "-c"] });
  expect(api.sent("user")[0].content).toMatch(/hi.*again/s);
  expect(run.stdout).toContain("The window is 32,768");
});

test.each(["anthropic", "openai", "other"])("so it does as the provider %s", async (provider) => {
  const paths = ollamaPaths({ window: 4096 });
  const url = await serve(async (request, response) =>
    response.end(JSON.stringify(await paths(request))),
  );
  const llm = { provider, model: "x", api_base: `${url}/v1`, context_window: 100_000 };
  const workspace = folder({ ...LONG_PROMPT, "config.user.yaml": `llm: ${JSON.stringify(llm)}` });
  expect(shown(await chat(["hi"], { workspace }))).toMatch(/Ollama runs x with a window of 4,096/);
});

test("a conversation is summarised in time, and no request with its reply passes the window", async () => {
  const api = await fakeOllama(8192, calling("read", { path: "big" }));
  const workspace = folder({ ...LONG_PROMPT, "files/big": "dill and salt\n".repeat(1900) });
  const lines = Array.from({ length: 8 }, (_, turn) => `turn ${turn} ${"brine ".repeat(400)}`);
  const run = await chat(lines, { ...api, workspace });

  expect(run.stdout.match(/\bok\b/g)).toHaveLength(8);
  expect(api.sent("user")[0].content).toContain("<summary");
  for (const body of api.requests) expect(tokensIn(body) + body.max_tokens).toBeLessThan(8192);
});

test("a message that cannot fit is refused with the fix, and the chat goes on", async () => {
  const api = await fakeOllama(8192);
  const run = await chat(["1234567 ".repeat(700), "hi"], {
    ...api,
    workspace: folder(LONG_PROMPT),
  });
  expect(shown(run)).toMatch(/does not fit.*OLLAMA_CONTEXT_LENGTH/s);
  expect(api.requests).toHaveLength(1);
});

test("a reply to a prompt that was cut after all is not acted on", async () => {
  const usage = { prompt_tokens: 8192, completion_tokens: 5 };
  const api = await fakeOllama(8192, [...calling("read", { path: "a" }), { usage }]);
  expect(shown(await chat(["hi"], api))).toContain("cut this request short");
  expect(api.requests).toHaveLength(1);
});

test("llama.cpp is asked for its window, and a reply that fills it says so", async () => {
  const usage = { prompt_tokens: 4000, completion_tokens: 4192 };
  const api = await fakeOpenai("other", [delta({ content: "On" }), finish("length"), { usage }]);
  let n_ctx = 1024;
  api.other = ({ url }) => url.startsWith("/props") && { default_generation_settings: { n_ctx } };
  expect(shown(await chat(["hi"], api))).toMatch(/1,024 tokens.*llama-server with -c 32768/);
  n_ctx = 8192;
  expect(shown(await chat(["hi"], api))).toContain("filled the model's context window");
});

test("any other server is asked once, and a hosted one never", async () => {
  for (const [provider, asked] of [
    ["other", 2],
    ["zai", 0],
  ]) {
    const api = await fakeOpenai(provider);
    const paths = [];
    api.other = ({ url }) => void paths.push(url);
    await chat(["one", "two"], api);
    expect([paths.length, api.requests.length]).toEqual([asked, 2]);
  }
});

test("a server that cannot make a grammar of the tools is sent looser ones from then on", async () => {
  const message = "JSON schema conversion failed: Pattern must start with '^' and end with '$'";
  const api = await fakeOpenai("other", { status: 400, error: { message } }, "One.", "Two.");
  const parameters = {
    type: "object",
    properties: { jar: { type: "string", pattern: "\\d", maxLength: 9 } },
  };
  const tool = JSON.stringify({ name: "label", description: "Labels a jar", parameters });
  const workspace = folder({
    "extensions/label.js": `export default (pi) => pi.registerTool({ ...${tool}, execute() {} });`,
  });
  expect((await chat(["one", "two"], { ...api, workspace })).stdout).toMatch(/One.*Two/s);
  const tools = api.requests.map((body) => JSON.stringify(body.tools));
  expect(tools.map((json) => /"pattern":"|"maxLength"/.test(json))).toEqual([true, false, false]);
  expect(tools[2]).toContain('"pattern":{');
});
