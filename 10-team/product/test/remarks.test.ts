import { describe, expect, test } from "vitest";
import { userMessage } from "../../src/core/messages.ts";
import { answerOf, withEarlierText } from "../src/core/answer.ts";
import { createAgentSession } from "../src/index.ts";
import { chat } from "./support/brine.ts";
import { chats, OWNER, USER } from "./support/chats.ts";
import { call, fakeApi, KEY, remark, text, thinking } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";

const ANSWER = "Use 30 g of salt to a litre.";
const WHOLE = `${ANSWER}\n\nEnjoy!`;
const note = () => call("write", { path: "notes.txt", content: "30 g" });
const checking = () => [remark("Let me check."), call("ls")];
const answering = () => [thinking(), remark(ANSWER), note()];
const turn = () => [checking(), answering(), "Enjoy!"];
const spoken = ({ stdout }) => stdout.match(/(?<=^pickle> ).*/gm);

describe("a remark that comes as thinking", () => {
  test("is shown, and goes back as the block that was signed", async () => {
    const api = await fakeApi(...turn());
    const run = await chat(["How much salt?", "Thanks"], { env: api.env });
    expect(spoken(run)).toEqual(["Let me check.", ANSWER, "Enjoy!", "ok"]);
    expect(api.requests.at(-1).messages[3].content).toMatchObject([
      { thinking: "" },
      { thinking: ANSWER },
      { name: "write" },
    ]);
  });

  test("goes back as text once its signature is of no use", async () => {
    const api = await fakeApi(...turn(), ...turn());
    await chat(["Salt?", "/model claude-opus-5-6", "Again?", "Thanks"], { env: api.env });
    expect(api.said().filter((line) => line.includes(ANSWER))).toEqual([`assistant: ${ANSWER}`]);
  });

  test("leaves a valid request if its call was cut off", async () => {
    const cut = { content: [remark(ANSWER), call("write", '{"path": "a')], stop: "max_tokens" };
    const api = await fakeApi(cut);
    const run = await chat(["Salt?", "Go on"], { env: api.env });
    expect(run.stdout).toBe(`pickle> ${ANSWER}\npickle> ok\n`);
  });

  test("is a text delta in JSON mode, at its place in the reply", async () => {
    const api = await fakeApi([...answering(), ...checking()]);
    const run = await chat("", { env: api.env, args: ["--mode", "json", "Salt?"] });
    const events = run.stdout.trim().split("\n").map(JSON.parse);
    const { content } = events.find(({ message }) => message?.stopReason === "tool_use").message;
    const deltas = events.flatMap((event) => event.assistantMessageEvent ?? []).slice(0, 2);
    expect(deltas.map(({ type, delta }) => [type, delta])).toEqual([
      ["text_delta", ANSWER],
      ["text_delta", "Let me check."],
    ]);
    for (const { contentIndex, delta } of deltas) expect(content[contentIndex].text).toBe(delta);
  });

  test("is text, and not thinking, to a program", async () => {
    const api = await fakeApi(...turn());
    const config = { llm: { api_base: api.url } };
    const options = { workspace: folder(), cwd: folder(), apiKey: KEY, config };
    const { session } = await createAgentSession(options);
    await session.prompt("Salt?");
    const blocks = session.messages.flatMap(({ content }) => content);
    expect(blocks.filter((block) => block.thinking)).toEqual([]);
    expect(blocks).toContainEqual({ type: "text", text: ANSWER });
    expect(session.getLastAssistantText()).toBe(WHOLE);
    await session.dispose();
  });

  test("is asked for only once of a gateway that refuses the setting", async () => {
    const refusal = {
      status: 400,
      message: "thinking.adaptive.display: Input should be 'omitted'",
    };
    const api = await fakeApi(refusal);
    const run = await chat(["one", "two"], { env: api.env });
    expect(run.stdout).toBe("pickle> ok\npickle> ok\n");
    const displays = api.requests.map((request) => request.thinking?.display);
    expect(displays).toEqual(["updates", undefined, undefined]);
  });
});

test.each([
  ["an older model", "claude-sonnet-4-6", { content: [thinking("Private."), call("ls")] }],
  [
    "a server that puts another model in its place",
    "claude-sonnet-5-6",
    { content: [thinking("Private."), call("ls")], model: "deepseek-flash" },
  ],
  ["a reply with no call", "claude-sonnet-5-6", [thinking("Private."), text("ok")]],
])("the reasoning of %s is not shown", async (_whose, model, reply) => {
  const api = await fakeApi(reply);
  const run = await chat(["hi"], { env: api.env, args: ["--model", model] });
  expect(spoken(run)).toEqual(["ok"]);
});

describe("where a turn gives one message, an answer before a call is in it:", () => {
  test.each(["claude-sonnet-5-6", "claude-haiku-4-5"])("-p with %s", async (model) => {
    const api = await fakeApi(...turn());
    const run = await chat("", { env: api.env, args: ["--model", model, "-p", "Salt?"] });
    expect(run.stdout).toBe(`${WHOLE}\n`);
  });

  test("a chat, also when the last call fails", async () => {
    const run = await chats();
    run.api.script(...turn(), answering(), { status: 500 });
    expect(await run.ask("Salt?")).toBe(WHOLE);
    expect(await run.ask("Salt?")).toMatch(new RegExp(`^${ANSWER}\n\n.*answered 500`));
    expect(run.fake.texts(OWNER)).toHaveLength(2);
  });

  test("a group, whose other members' requests hold just what was sent", async () => {
    const run = await chats();
    run.api.script(...turn());
    await run.ask("Salt?", { group: "-5" });
    await run.ask("And sugar?", { group: "-5", user: USER });
    const replies = run.api.said().filter((line) => line.startsWith("assistant:"));
    expect(replies).toEqual([`assistant: ${WHOLE}`]);
  });
});

const LONG = "Boil the water, and let it cool. ".repeat(15).trim();

test.each([
  [[["Lima.", "remember"]], "Have a good trip!", ["Lima."]],
  [[["盐要三十克，放一升水里。", "bash"]], "好了！", ["盐要三十克，放一升水里。"]],
  [[[ANSWER, "write"]], "", [ANSWER]],
  [[[ANSWER, "remember"]], `Saved. ${ANSWER}`, []],
  [[["Let me look at the forecast.", "web_search"]], "Sunny.", []],
  [[["Sure! I'll check the forecast.", "web_search"]], "Sunny.", []],
  [[["Let's use 30 g.", "remember"]], "Enjoy!", ["Let's use 30 g."]],
  [[["Let me save that.", "remember"]], "Saved.", []],
  [[["I'll remember that.", "remember"]], "", ["I'll remember that."]],
  [[[`${ANSWER} Let me save that.`, "write"]], "Enjoy!", [`${ANSWER} Let me save that.`]],
  [[["That is the reminder.", "post_message"]], "", []],
  [
    [
      ["The config is not here.", "find"],
      [LONG, "write"],
      ["Checking the file.", "read"],
    ],
    "Done.",
    [LONG],
  ],
])("of %j and then %j, the answer keeps %j", (rounds, last, kept) => {
  const reply = (stopReason, ...content) => ({ role: "assistant", content, stopReason });
  const earlier = rounds.map(([said, tool]) => reply("tool_use", text(said), call(tool)));
  const tools = [
    { name: "remember", effect: "records" },
    { name: "post_message", effect: "sends-answer" },
  ];
  const turn = [userMessage("?"), ...earlier];
  const ending = withEarlierText(reply("end_turn", text(last)), turn, tools);
  expect(answerOf(ending)).toBe([...kept, last].filter(Boolean).join("\n\n"));
});
