// Behaviour that other files test on Anthropic's API, here on the other providers' APIs.
import { describe, expect, test } from "vitest";
import { chat, eventually } from "./support/brine.ts";
import { chats, heldReply, OWNER } from "./support/chats.ts";
import { doctor } from "./support/doctor.ts";
import { call, fakeApi, KEY, remark } from "./support/fake-api.ts";
import { delta, fakeOpenai, finish } from "./support/fake-openai.ts";
import { fakeResponses, functionCall, message, reasoning } from "./support/fake-responses.ts";
import { folder } from "./support/files.ts";

const ANSWER = "Use 30 g of salt to a litre.";
const SIGNED = { extra_content: { google: { thought_signature: "c2lnbmVk" } } };
const MODELS = { openai: "gpt-6.1-sol", gemini: "gemini-3.8-flash", deepseek: "deepseek-flash" };
const PROVIDERS = Object.keys(MODELS);

/**
 * A reply is a text, or `{ said, name, input }` for a call, which comes with the provider's own kind
 * of reasoning. "RESULT" in a text stands for the last tool result.
 */
async function serverOf(provider, ...replies) {
  const isResponses = provider === "openai";
  const results = () =>
    isResponses
      ? api.sent("function_call_output").map(({ output }) => output)
      : api.sent("tool").map(({ content }) => content);
  const script = replies.map((reply, at) => {
    if (reply === "RESULT") {
      const [item, chunk] = [message(""), delta({})];
      const lazy = { get: () => results().at(-1), enumerable: true };
      Object.defineProperty(item.content[0], "text", lazy);
      Object.defineProperty(chunk.choices[0].delta, "content", lazy);
      return isResponses ? [item] : [chunk, finish("stop")];
    }
    if (typeof reply === "string") return reply;
    const { said, name, input } = reply;
    if (isResponses) {
      const words = said ? [message(said, "commentary")] : [];
      return [reasoning(`Thought ${at}`), ...words, functionCall(name, input)];
    }
    const made = {
      index: 0,
      id: `call_${at}`,
      function: { name, arguments: JSON.stringify(input) },
    };
    const own =
      provider === "gemini"
        ? { tool_calls: [{ ...made, ...SIGNED }] }
        : { reasoning_content: `Thought ${at}`, tool_calls: [made] };
    return [delta({ content: said }), delta(own), finish("tool_calls")];
  });
  const api = await (isResponses ? fakeResponses(...script) : fakeOpenai(provider, ...script));
  return Object.assign(api, { results, args: ["--model", `${provider}/${MODELS[provider]}`] });
}

describe.each(PROVIDERS)("%s", (provider) => {
  const round = [{ name: "connection_test", input: { word: "brine" } }, "RESULT"];
  const answering = [{ said: ANSWER, name: "ls", input: {} }, "Enjoy!"];
  const handedBack = provider === "gemini" ? "c2lnbmVk" : "Thought 0";

  test("passes init's test call, and a chat then needs no environment", async () => {
    const api = await serverOf(provider, ...round);
    const model = provider === "openai" ? ["--model", MODELS.openai] : [];
    const args = ["init", "--provider", provider, ...model, "--test"];
    const { workspace, ...run } = await chat("", { env: api.env, args });
    expect(run).toMatchObject({ code: 0 });
    expect(JSON.stringify(api.requests[1])).toContain(handedBack);
    expect((await chat(["hi"], { workspace })).stdout).toBe("pickle> ok\n");
    expect(api.requests.map((body) => body.model)).toEqual(Array(3).fill(MODELS[provider]));
  });

  test("stays the provider after /model next", async () => {
    const api = await serverOf(provider);
    await chat(["/model next", "hi"], { env: api.env, args: api.args });
    expect(api.requests).toHaveLength(1);
    expect(api.requests[0].model).not.toBe(MODELS[provider]);
  });

  test("passes doctor --live", async () => {
    const api = await serverOf(provider, "one two three four", ...round, "done", "I cannot see.");
    const run = await doctor({ env: api.env, args: ["--live", ...api.args] });
    const found = Object.fromEntries(run.checks.map(({ check, status }) => [check, status]));
    expect(found).toMatchObject({ reply: "ok", tool: "ok", cache: "note", image: "note" });
    expect([run.ok, api.requests.length]).toEqual([true, 5]);
  });

  test("has its answer before a call printed by -p", async () => {
    const api = await serverOf(provider, ...answering);
    const run = await chat("", { env: api.env, args: [...api.args, "-p", "Salt?"] });
    expect(run.stdout).toBe(`${ANSWER}\n\nEnjoy!\n`);
  });

  test("has its answer before a call sent to a chat", async () => {
    const { env, args } = await serverOf(provider, ...answering);
    const { ask } = await chats({ env, args });
    expect(await ask("Salt?")).toBe(`${ANSWER}\n\nEnjoy!`);
  });

  test("gets a corrected call back with its reasoning, also after a resume", async () => {
    const input = { file_path: "jars.txt", offset: "2" };
    const api = await serverOf(provider, { name: "Read", input });
    const workspace = folder({ "files/jars.txt": "first\nsecond\n" });
    await chat(["Look"], { workspace, env: api.env, args: api.args });
    await chat(["And?"], { workspace, env: api.env, args: [...api.args, "-c"] });
    expect(api.results()).toEqual([expect.stringContaining("second")]);
    expect(api.results()[0]).not.toContain("first");
    for (const at of [1, 2]) expect(JSON.stringify(api.requests[at])).toContain(handedBack);
  });
});

test("init names its flag when a key needs a workspace id", async () => {
  const api = await fakeApi();
  api.workspaces[KEY] = ["wrkspc_home"];
  const run = await chat("", { env: api.env, args: ["init", "--test"] });
  expect(run.code).toBe(1);
  expect(run.stderr).toContain("\nRun init again with --anthropic-workspace <id>.");
});

// After the first reply is stored, the model takes it as said, and may not repeat it.
test.each([
  ["during", "Thirty jars cost $90."],
  ["after", "Three jars of pickles cost $9.\n\nThirty jars cost $90."],
])("with an edit %s a reply that holds a remark, the chat gets %j", async (when, sent) => {
  const { api, fake, tell, clock } = await chats({ args: ["--yes"] });
  const first = [remark("Three jars of pickles cost $9."), call("ls")];
  const held = heldReply(when === "during" ? first : [call("ls")]);
  api.script(...(when === "during" ? [] : [first]), held, "Thirty jars cost $90.");
  await tell("Price of 3 jars?", { id: "1", version: "a" });
  await eventually(() => api.requests).toHaveLength(when === "during" ? 1 : 2);
  clock.advance(1000);
  await tell("Price of 30 jars?", { id: "1", version: "b", editedAt: Number(clock.now()) });
  held.release();
  await eventually(() => fake.texts(OWNER).join()).toContain("$90");
  expect(fake.texts(OWNER)).toEqual([sent]);
});
