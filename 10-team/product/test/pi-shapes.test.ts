import { expect, test } from "vitest";
import { fromPiMessage } from "../src/compat/from-pi.ts";
import { piShapes } from "../src/compat/pi-shapes.ts";
import { chooseLlm } from "../src/config/config.ts";
import { call, text } from "./support/fake-api.ts";

const llm = chooseLlm({}, [], {});
const result = (id) => ({
  type: "tool_result",
  tool_use_id: id,
  is_error: true,
  content: [text("x")],
});
const reply = {
  role: "assistant",
  model: "own",
  stopReason: "tool_use",
  usage: { input: 1e6, output: 1e6, cacheRead: 1e6, cacheWrite: 1e6 },
  content: [
    { type: "thinking", thinking: "hm", signature: "signed" },
    { type: "redacted_thinking", data: "sealed" },
    text("See."),
    call("ls", { path: "." }, "c1"),
  ],
};

test.each([
  { role: "user", content: [text("hi")], notes: ["noon"] },
  { role: "user", content: [result("c1")] },
  reply,
])("a message comes back from Pi's shape as it was: %#", async (message) => {
  const [converted] = piShapes(llm).messages(message, 0);
  expect(await fromPiMessage(converted)).toEqual(message);
});

test("a reply is priced by the config", () => {
  const { cost } = piShapes(llm, { own: { input: 10, output: 20 } }).reply(reply, 0).usage;
  expect(cost).toEqual({ input: 10, output: 20, cacheRead: 1, cacheWrite: 12.5, total: 43.5 });
});

test("entries that Pi has no single shape for keep the tree whole", () => {
  const timestamp = "2026-01-01T00:00:00.000Z";
  const message = { role: "user", content: [result("c1"), result("c2")] };
  const entries = [
    { type: "message", id: "a", parentId: null, timestamp, message },
    { type: "trim", id: "b", parentId: "a", timestamp, entryIds: ["a"], keep: 0 },
  ];
  expect(entries.flatMap(piShapes(llm).entries)).toMatchObject([
    { id: "a-0", parentId: null, message: { toolCallId: "c1" } },
    { id: "a", parentId: "a-0", message: { toolCallId: "c2" } },
    { id: "b", parentId: "a", type: "custom", customType: "brine.trim", data: { keep: 0 } },
  ]);
});
