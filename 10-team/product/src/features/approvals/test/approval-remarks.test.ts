// What the model says before a tool call is part of the answer, even if that call needs approval.

import { describe, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { chats, OWNER } from "../../../../test/support/chats.ts";
import { call, remark, thinking } from "../../../../test/support/fake-api.ts";

const ANSWER = "Boil the water, and let it cool. ".repeat(15).trim();
const note = () => call("write", { path: "notes.txt", content: "30 g" });
const answering = () => [thinking(), remark(ANSWER), note()];

describe("where a turn gives one message, an answer before a call is in it:", () => {
  test("a chat whose last call waits for the owner", async () => {
    const run = await chats();
    run.api.script(answering(), [call("bash", { command: "touch made" })]);
    await run.tell("Salt?");
    await eventually(() => run.fake.texts(OWNER)).toContain(ANSWER);
  });
});
