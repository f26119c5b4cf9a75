import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isEntry } from "../src/base/sessions/format.ts";
import { chooseLlm } from "../src/config/config.ts";
import { viewOf } from "../src/core/audience.ts";
import { buildRequest } from "../src/engine/request.ts";
import { dialectOf } from "../src/providers/openai-dialect.ts";
import { chatRequest } from "../src/providers/openai-request.ts";
import { responsesRequest } from "../src/providers/responses-request.ts";
import { chat } from "./support/brine.ts";
import { call, fakeApi, thinking } from "./support/fake-api.ts";
import { calling, delta, fakeOpenai, finish, piece } from "./support/fake-openai.ts";
import { fakeResponses, functionCall, reasoning } from "./support/fake-responses.ts";
import { folder } from "./support/files.ts";
import { fakeClock } from "./support/keep-going.ts";

const READ = { path: "a" };
const withFile = (more = {}) => folder({ "files/a": "dill", ...more });
const thinks = (...parts) => parts.map((reasoning_content) => delta({ reasoning_content }));
const says = (content) => [delta({ content }), finish("stop")];
const signedCall = (id, thought_signature?) => {
  const extra_content = thought_signature && { google: { thought_signature } };
  const read = { name: "read", arguments: JSON.stringify(READ) };
  return delta({ tool_calls: [{ id, type: "function", function: read, extra_content }] });
};
const detail = (fields) =>
  delta({
    reasoning: fields.text,
    reasoning_details: [
      { type: "reasoning.text", format: "anthropic-claude-v1", index: 0, ...fields },
    ],
  });

test("a session goes round every provider twice, and each gets back only its own", async () => {
  const apis = {
    anthropic: await fakeApi([thinking("by-anthropic"), call("read", READ)]),
    openai: await fakeResponses([reasoning("by-openai"), functionCall("read", READ)]),
    deepseek: await fakeOpenai("deepseek", [
      ...thinks("", "by-", "deepseek"),
      ...calling("read", READ),
    ]),
    gemini: await fakeOpenai("gemini", [
      signedCall("g1", "by-gemini"),
      signedCall("g2"),
      finish("stop"),
    ]),
    zai: await fakeOpenai("zai", [...thinks("by-zai"), ...calling("read", READ)]),
    openrouter: await fakeOpenai("openrouter", [
      detail({ text: "by-", signature: "" }),
      detail({ text: "openrouter" }),
      detail({ signature: "signed:by-openrouter" }),
      ...calling("read", READ),
    ]),
  };
  const models =
    "anthropic/claude-sonnet-4-6 openai/gpt-6.1-sol deepseek/x gemini/x zai/x openrouter/a/x";
  const lines = models.split(" ").flatMap((model) => [`/model ${model}`, "go"]);
  const env = Object.assign({}, ...Object.values(apis).map((api) => api.env));
  const { workspace } = await chat(lines, { env, workspace: withFile() });
  await chat(lines, { env, workspace, args: ["-c"] });

  for (const [name, api] of Object.entries(apis)) {
    const found = api.requests.map((body) => [
      ...new Set(JSON.stringify(body).match(/by-[a-z]+/g)),
    ]);
    expect(found, name).toEqual([[], [`by-${name}`], [`by-${name}`]]);
  }
  const [first, second] = apis.gemini.sent("assistant", 1).at(-1).tool_calls;
  expect([first.extra_content.google.thought_signature, second.extra_content]).toEqual([
    "by-gemini",
    undefined,
  ]);
  expect(Object.keys(apis.openrouter.sent("assistant", 1).at(-1))).not.toContain("reasoning");
});

test("what a summary keeps still has its reasoning, and the summary is made without any", async () => {
  const long = (word) => [...thinks(`hm-${word}`), ...says(`${word} `.repeat(300))];
  const api = await fakeOpenai("deepseek", long("a"), long("b"), long("c"), long("d"), "Short.");
  await chat(["1", "2", "3", "4", "/compact", "5"], api);
  expect(JSON.stringify(api.requests[4])).not.toContain("hm-");
  expect(api.sent("user")[0].content).toContain("Short.");
  expect(api.sent("assistant").map((reply) => reply.reasoning_content)).toEqual(["hm-c", "hm-d"]);
});

test("a fallback is not sent what the first model's server attached", async () => {
  const api = await fakeOpenai("zai", [...thinks("by-zai"), ...says("A.")], { status: 503 });
  const config = "llm: {provider: zai, model: x}\nfallback_models: [claude-haiku-5-5]";
  const claude = await fakeApi();
  const workspace = folder({ "config.user.yaml": config });
  await chat(["one", "two"], { ...fakeClock(), workspace, env: { ...api.env, ...claude.env } });
  expect(claude.said()).toContain("assistant: A.");
  expect(JSON.stringify(claude.requests)).not.toContain("by-zai");
});

test("an unknown server shows by refusing that it needs reasoning, and gets its own ids back", async () => {
  const lacking = { status: 400, error: { message: "reasoning_content is missing in a message" } };
  const id = "functions.read:0";
  const api = await fakeOpenai("other", "A.", lacking, [
    ...thinks("Hm."),
    ...calling("read", READ, id),
  ]);
  await chat(["one", "two"], { ...api, args: ["--model", "other/kimi"], workspace: withFile() });
  expect(api.sent("assistant")).toMatchObject([
    { reasoning_content: " " },
    { reasoning_content: "Hm.", tool_calls: [{ id }] },
  ]);
  expect(api.sent("tool")).toMatchObject([{ tool_call_id: id }]);
});

test("a signature that a router refuses costs neither the turn nor the message", async () => {
  const api = await fakeOpenai(
    "openrouter",
    [detail({ text: "Hm.", signature: "stale" }), ...says("A.")],
    "B.",
  );
  const run = await chat(["one", "two", "three"], api);
  expect(run.stdout).toMatch(/A\..*B\..*ok/s);
  expect(api.sent("user")).toHaveLength(3);
  expect(api.refusals.splice(0)).toHaveLength(1);
});

test("thinking that came in tags goes back with a call, and not with an answer", async () => {
  const call = [
    delta({ content: "<think>Look.</think>" }),
    piece(0, "1", "read", "{}"),
    finish("stop"),
  ];
  const api = await fakeOpenai("other", call, "<think>Seen.</think>Dill.");
  await chat(["one", "two"], api);
  expect(api.sent("assistant").map(({ content }) => content)).toEqual([
    "<think>Look.</think>",
    "Dill.",
  ]);
});

const stored = readFileSync(join(import.meta.dirname, "fixtures/session-v1-handback.jsonl"), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => JSON.parse(line));

function bodyFor(entries, settings) {
  const llm = chooseLlm({}, [{ api_key: "k", ...settings }], {});
  const context = entries.filter(({ type }) => type === "message");
  const request = buildRequest({ session: { llm, context }, system: "", tools: [] });
  const dialect = dialectOf(llm);
  return JSON.stringify(
    (dialect.api === "chat" ? chatRequest : responsesRequest)(request, dialect),
  );
}

test.each([
  [{ model: "openai/gpt-6.1-sol" }, ["by-openai"]],
  [{ model: "deepseek/deepseek-v4-pro" }, ["by-deepseek"]],
  [{ model: "gemini/gemini-3.8-flash" }, ["by-gemini"]],
  [{ model: "openrouter/anthropic/claude-sonnet-5.6" }, ["by-openrouter"]],
  [{ model: "openrouter/google/gemini-3.8-flash" }, []],
  [{ provider: "deepseek", model: "deepseek-flash", api_base: "https://elsewhere.test" }, []],
])("a stored session gives %j %j", (settings, wanted) => {
  expect(stored.every(isEntry)).toBe(true);
  expect([...new Set(bodyFor(stored, settings).match(/by-[a-z]+/g))]).toEqual(wanted);
});

test("a plain user's view of the owner's turns has their answers, and no reasoning", () => {
  const place = { platform: "telegram", chat: "1", group: true };
  const sender = { ...place, user: "1", role: "owner" };
  const shared = stored.map((entry) =>
    entry.message?.role === "user" ? { ...entry, message: { ...entry.message, sender } } : entry,
  );
  const { entries } = viewOf(shared, { ...place, user: "2", role: "user" }, () => []);
  expect(JSON.stringify(entries)).toContain("It says dill.");
  expect(JSON.stringify(entries)).not.toMatch(/by-[a-z]+|handback/);
});

test.each([
  [{}, "openrouter", "deepseek/x"],
  [{ DEEPSEEK_API_KEY: "k" }, "deepseek", "x"],
])("on a router, with the keys %j, deepseek/x goes to %s", (env, wanted, model) => {
  const layers = [{ provider: "openrouter", model: "a/b" }, { model: "deepseek/x" }];
  expect(chooseLlm(env, layers, {})).toMatchObject({ wanted, model });
});

test("/model stays on a router for a maker that the user has no key for", async () => {
  const api = await fakeOpenai("openrouter");
  await chat(["/model deepseek/deepseek-v4-pro", "hi"], api);
  expect(api.requests).toMatchObject([{ model: "deepseek/deepseek-v4-pro" }]);
});

test("Claude through OpenRouter has cache marks where this request and the last one end", async () => {
  const api = await fakeOpenai("openrouter", "A.", calling("read", READ));
  const args = ["--model", "openrouter/anthropic/claude-sonnet-5.6"];
  await chat(["1", "2", "/model openrouter/openai/x", "3"], {
    ...api,
    args,
    workspace: withFile(),
  });
  const marks = api.requests.map(({ messages }) =>
    messages.flatMap(({ content }, at) => (content?.at(-1).cache_control ? at : [])),
  );
  expect(marks).toEqual([[0, 1], [0, 1, 3], [0, 3, 5], []]);
});
