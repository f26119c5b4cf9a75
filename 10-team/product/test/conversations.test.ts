// When a worker closes a conversation's session.
import { expect, test } from "vitest";
import { userMessage } from "../../src/core/messages.ts";
import { TERMINAL } from "../../src/core/sender.ts";
import { createConversations } from "../src/server/conversations.ts";

test.each([
  ["a lone server keeps a session open", undefined, 0],
  ["a worker with peers closes a session, which another may need,", {}, 1],
])("%s after a turn", async (_, peers, expected) => {
  let closed = 0;
  const log = { close: async () => closed++ };
  const session = { id: "s", agent: { id: "pickle" }, log, async choose() {} };
  const app = {
    sessions: { create: async () => session },
    routing: { agentFor: async () => "pickle" },
    storage: { peers },
    now: () => new Date(),
  };
  const { open } = createConversations(app, { async get() {}, async set() {} });
  const held = await open(
    { from: TERMINAL, message: userMessage("Hi") },
    new AbortController().signal,
  );
  await held[Symbol.asyncDispose]();
  expect(closed).toBe(expected);
});
