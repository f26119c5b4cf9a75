import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { chooseLlm } from "../src/core/config.ts";
import { faultOf } from "../src/core/faults.ts";
import { RejectedError, userMessage } from "../src/core/messages.ts";
import { openai } from "../src/providers/openai.ts";
import { chat, eventually, KEYS, terminal } from "./support/brine.ts";
import { call, fakeApi, KEY, text, thinking } from "./support/fake-api.ts";
import { calling, delta, fakeOpenai, finish, piece } from "./support/fake-openai.ts";
import { folder } from "./support/files.ts";
import { png } from "./support/tools.ts";

const configured = (llm) => folder({ "config.user.yaml": `llm: ${JSON.stringify(llm)}` });
const shown = (run) => run.stdout + run.stderr;

/** One call to the provider alone, for what the program does not show. Gives a reply or an error. */
async function answerTo(item, onDelta = (_delta) => {}) {
  const api = await fakeOpenai("other", item);
  const llm = chooseLlm(api.env, [{ model: "other/x" }], {});
  const request = { llm, system: "", tools: [], messages: [userMessage("hi")] };
  return openai(request, { signal: new AbortController().signal, onDelta }).catch((error) => error);
}

test.each(["openai", "zai", "ollama", "openrouter", "other"])("%s chats", async (provider) => {
  const api = await fakeOpenai(provider, "Dill and 黄瓜.");
  const args = ["--provider", provider, "--model", "meta/x"];
  const run = await chat(["one", "two"], { env: api.env, args });

  expect(run.stdout).toContain("Dill and 黄瓜.");
  const { model, messages, temperature, max_tokens, max_completion_tokens } = api.requests[1];
  expect(messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "user"]);
  expect([model, temperature]).toEqual(["meta/x", undefined]);
  expect(max_tokens ?? max_completion_tokens).toBe(32_000);
});

test("the config gives the address, key and temperature, and a router's id stays whole", async () => {
  const api = await fakeOpenai("openrouter");
  const place = { api_base: `${api.url}/chat/completions`, api_key: api.key };
  const llm = { provider: "openrouter", model: "openai/x", temperature: 0, ...place };
  await chat(["hi"], { workspace: configured(llm) });
  expect(api.requests).toMatchObject([{ model: "openai/x", temperature: 0 }]);
});

test("other must be given an address", async () => {
  const run = await chat(["hi"], { env: { OTHER_API_KEY: "sk-1" }, args: ["--model", "other/x"] });
  expect(shown(run)).toMatch(/other has no address.*OTHER_BASE_URL/);
});

test.each([
  ["openai", "gpt-5.5", undefined],
  ["openai", "gpt-5.5:xhigh", "xhigh"],
  ["openai", "gpt-5.5:off", "none"],
  ["openai", "gpt-6-luna", "none"],
  ["openai", "gpt-6.2-sol:high", "none"],
  ["openai", "gpt-4.1:high", undefined],
  ["ollama", "qwen3:8b:max", "high"],
  ["zai", "glm:high", undefined],
])("%s/%s is sent the effort %s", async (provider, model, effort) => {
  const api = await fakeOpenai(provider);
  await chat(["hi"], { env: api.env, args: ["--model", `${provider}/${model}`] });
  expect(api.requests.map((request) => request.reasoning_effort)).toEqual([effort]);
});

test("images follow the results that held them, and a failed call says so", async () => {
  const api = await fakeOpenai("openai", [
    piece(0, "a", "read", '{"path":"a.png"}'),
    piece(1, "b", "no such.tool", ""),
    finish("tool_calls"),
  ]);
  const workspace = folder({ "files/a.png": png(9, 9) });
  await chat("", { ...api, workspace, args: [...api.args, "-p", "look", "@files/a.png"] });

  const url = `data:image/png;base64,${png(9, 9).toString("base64")}`;
  const image = { type: "image_url", image_url: { url } };
  expect(api.requests[1].messages.slice(1)).toMatchObject([
    { role: "user", content: expect.arrayContaining([image]) },
    { role: "assistant", content: null },
    { role: "tool", tool_call_id: "a" },
    { role: "tool", tool_call_id: "b", content: expect.stringMatching(/^Error: /) },
    { role: "user", content: [{ text: "From the result of a:" }, image] },
  ]);
});

const [A, B] = ['{"path":"a"}', '{"path":"b"}'];
const none = undefined;
const halves = (whole) => [whole.slice(0, 5), whole.slice(5)];

test.each(
  Object.entries({
    interleaved: [
      piece(0, "1", "read", ""),
      piece(1, "2", "read", ""),
      ...[0, 1].flatMap((half) =>
        [A, B].map((json, at) => piece(at, none, none, halves(json)[half])),
      ),
    ],
    "with no index": [
      piece(none, "1", "read", A),
      piece(none, "2", "read"),
      piece(none, none, none, B),
    ],
    "all at index 0": [piece(0, "1", "read", A), piece(0, "2", "read", B)],
    "with no ids": [piece(0, none, "read", A), piece(1, none, "read", B)],
    "with neither": [piece(none, none, "read", A), piece(none, none, "read", B)],
    "with one id": [piece(0, "1", "read", A), piece(1, "1", "read", B)],
    "as objects": [piece(0, "1", "read", { path: "a" }), piece(1, "2", "read", { path: "b" })],
    "with empty names later": [
      piece(0, "1", "read", ""),
      piece(0, "", "", A),
      piece(1, "2", "read", B),
    ],
    "with names repeated": [
      ...["", ...halves(A), ""].map((half) => piece(0, "1", "read", half)),
      piece(1, "2", "read", B),
    ],
  }),
)("calls that arrive %s are run", async (_, pieces) => {
  const chunks = pieces.map((chunk, index) => ({ id: `chunk-${index}`, ...chunk }));
  const api = await fakeOpenai("other", [": PROCESSING\n\n", ...chunks, finish("stop"), "end"]);
  await chat(["go"], { ...api, workspace: folder({ "files/a": "dill", "files/b": "salt" }) });
  expect(api.sent("tool").map(({ content }) => content.match(/dill|salt/)?.[0])).toEqual([
    "dill",
    "salt",
  ]);
});

const WRITE = piece(0, "1", "write", '{"path":"made","content":"x"}');

test.each([
  [/^/, true, [WRITE, finish("tool_calls")]],
  [/not a JSON object/, false, [WRITE, piece(1, "2", "read", '{"pa'), finish("tool_calls")]],
  [/not a JSON object/, false, [WRITE, piece(1, "2", "read", "[]"), finish("tool_calls")]],
  [/length limit/, false, [WRITE, finish("length")]],
  [/no finish reason/, false, [WRITE]],
  [/broke off/, false, [WRITE, "drop"]],
  [/broke off/, false, [WRITE, "data: {\n\n"]],
  [/network_error/, false, [WRITE, finish("network_error")]],
  [/unexpectedly \(odd\)/, false, [WRITE, finish("odd")]],
  [/declined/, false, [WRITE, finish("content_filter")]],
  [/declined/, false, [WRITE, finish("sensitive")]],
  [/declined. Not that./, false, [WRITE, delta({ refusal: "Not that." }), finish("stop")]],
])("only a whole reply's calls run, and the chat goes on (%#)", async (said, runs, chunks) => {
  const api = await fakeOpenai(
    "openai",
    [delta({ content: "Writing." }), ...chunks],
    "Still here.",
  );
  const run = await chat(["go", "and?"], { ...api, args: [...api.args, "--yes"] });
  expect(existsSync(join(run.workspace, "files/made"))).toBe(runs);
  expect(api.sent("tool")).toHaveLength(runs ? 1 : 0);
  expect(shown(run)).toMatch(said);
  expect(run.stdout).toContain("Still here.");
});

test("reasoning streams once and is not kept, and cached tokens are counted apart", async () => {
  const deltas = [];
  const prompt_tokens_details = { cached_tokens: 60, cache_write_tokens: 30 };
  const chunks = [
    delta({ reasoning_content: "a", reasoning: "a" }),
    delta({ reasoning: "b" }),
    delta({ reasoning_text: "c", content: "Hi" }),
    finish("stop"),
    { usage: { prompt_tokens: 100, completion_tokens: 5, prompt_tokens_details } },
  ];
  expect(await answerTo(chunks, ({ type, delta }) => deltas.push(`${type} ${delta}`))).toEqual({
    role: "assistant",
    content: [text("Hi")],
    model: "x",
    stopReason: "end_turn",
    usage: { input: 10, output: 5, cacheRead: 60, cacheWrite: 30 },
  });
  expect(deltas).toEqual(
    [..."abc"].map((part) => `thinking_delta ${part}`).concat("text_delta Hi"),
  );
});

const http = (status, error) => ({ status, error });
const LONG = "This model's maximum context length is 8192 tokens.";
const wrapped = (code, raw) => ({ code, message: "Provider returned error", metadata: { raw } });

test.each([
  ["overflow", true, http(400, { code: "context_length_exceeded", message: "No" })],
  ["overflow", true, http(400, { message: "Your input exceeds the context window" })],
  ["overflow", true, http(400, { code: "1261", message: "Prompt exceeds max length" })],
  [
    "overflow",
    true,
    http(400, { code: "1210", message: "tokens in request more than max tokens allowed" }),
  ],
  ["overflow", true, http(400, { code: 400, type: "exceed_context_size_error", message: "No" })],
  ["overflow", true, http(400, wrapped(400, JSON.stringify({ error: { message: LONG } })))],
  ["overflow", true, http(400, wrapped(400, `${"padding ".repeat(99)}${LONG}`))],
  ["overflow", true, http(200, { code: 400, message: LONG })],
  ["overflow", true, [{ error: wrapped(400, LONG) }]],
  ["overflow", true, [{ error: wrapped(502, LONG) }]],
  ["overflow", true, [{ choices: [{ error: { message: LONG }, finish_reason: "error" }] }]],
  ["overflow", true, [finish("model_context_window_exceeded")]],
  ["request", true, http(400, { message: "Invalid 'messages[1].content'" })],
  ["request", true, http(500, { message: "image input is not supported" })],
  ["request", true, http(404, { message: "No endpoints found that support image input" })],
  ["request", true, http(403, { message: "Your input was flagged for violence" })],
  ["request", false, http(400, { message: "Unsupported value: 'temperature'" })],
  ["billing", false, http(429, { code: "insufficient_quota", message: "No" })],
  ["billing", false, http(429, { code: "1113", message: "No" })],
  ["billing", false, http(402, { code: 402, message: "No" })],
  ["rate_limit", false, [{ error: { code: 429, message: "Slow down" } }]],
  ["not_found", false, http(404, "model not found")],
  ["overloaded", false, http(503, undefined)],
  ["connection", false, [delta({ content: "Hi" }), "drop"]],
])("a failure is sorted as %s (%#)", async (reason, rejected, item) => {
  const error = await answerTo(item);
  expect([faultOf(error)?.reason, error instanceof RejectedError]).toEqual([reason, rejected]);
  expect(error.message).toMatch(/127\.0\.0\.1.*\. (Send|If|Check|Wait|Try) /);
});

test("the SDK leaves retrying to us, and we learn how long to wait", async () => {
  const error = await answerTo({ ...http(429, {}), headers: { "retry-after": "7" } });
  expect(faultOf(error)).toEqual({ reason: "rate_limit", retryAfterMs: 7000 });
});

test("a refused key is not shown", async () => {
  const api = await fakeOpenai("zai");
  const run = await chat(["hi"], { ...api, env: { ...api.env, ZAI_API_KEY: "sk-wrong-key" } });
  expect(shown(run)).toMatch(/answered 401.*\[key\].*ZAI_API_KEY/);
  expect(shown(run)).not.toContain("sk-wrong-key");
});

test("a stream that stalls times out", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const stall = () => setImmediate(() => vi.advanceTimersByTime(5 * 60_000));
  const error = await answerTo([delta({ content: "Hi" }), "hang"], stall);
  expect(faultOf(error)?.reason).toBe("timeout");
  expect(error.message).toContain("nothing came for 5 minutes");
});

test("Ctrl-C stops a reply, whose call never runs", async () => {
  const chunks = [WRITE, finish("tool_calls"), delta({ content: "Half done\n\n" }), "hang"];
  const api = await fakeOpenai("openai", chunks);
  const brine = await terminal({ ...api, args: [...api.args, "--yes"] });
  brine.press(`go${KEYS.enter}`);
  await eventually(brine.screen).toContain("Half done");
  brine.press(KEYS.ctrlC);
  await eventually(brine.screen).toContain("Stopped.");
  expect(existsSync(join(brine.workspace, "files/made"))).toBe(false);
});

test("a session changes provider and back, with calls and thinking in its history", async () => {
  const read = (id) => call("read", { path: "a" }, `toolu_${"0".repeat(50)}${id}`);
  const claude = await fakeApi([thinking("Private."), read(1), read(2)], "First.", "Third.");
  const gpt = await fakeOpenai("openai", calling("read", { path: "a" }, "read.0:1"), "Second.");
  const lines = ["one", "/model openai/x", "two", "/model anthropic/claude-sonnet-5-6", "three"];
  const env = { ...claude.env, ...gpt.env };
  const run = await chat(lines, { env, workspace: folder({ "files/a": "dill" }) });

  expect(run.stdout).toMatch(/First.*Second.*Third/s);
  expect(gpt.sent("tool")).toHaveLength(3);
  expect(claude.results().filter(({ text }) => text.includes("dill"))).toHaveLength(3);
  expect(JSON.stringify([gpt.requests, gpt.headers])).not.toMatch(RegExp(`Private|${KEY}`));
  expect(JSON.stringify([claude.requests, claude.headers])).not.toContain(gpt.key);
});

test("no provider is sent another's key, from the config or from the process", async () => {
  const [gpt, ollama] = [await fakeOpenai("openai"), await fakeOpenai("ollama")];
  for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) {
    vi.stubEnv(`OPENAI_${name}`, gpt.key);
  }
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", `x-secret: ${gpt.key}`);
  vi.stubEnv("OPENAI_BASE_URL", gpt.url);
  onTestFinished(() => void vi.unstubAllEnvs());

  const llm = { provider: "openai", model: "x", api_key: gpt.key, api_base: gpt.url };
  const env = { OLLAMA_BASE_URL: ollama.url };
  await chat(["one", "/model ollama/y", "two"], { env, workspace: configured(llm) });
  expect([gpt.requests, ollama.requests]).toMatchObject([[{ model: "x" }], [{ model: "y" }]]);
  expect(JSON.stringify(ollama.headers)).not.toContain(gpt.key);
});
