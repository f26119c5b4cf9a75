// What the model says before a tool call is part of a subagent's report.

import { describe, expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { call, fakeApi, remark, thinking } from "../../../../test/support/fake-api.ts";

const ANSWER = "Use 30 g of salt to a litre.";
const WHOLE = `${ANSWER}\n\nEnjoy!`;
const note = () => call("write", { path: "notes.txt", content: "30 g" });
const checking = () => [remark("Let me check."), call("ls")];
const answering = () => [thinking(), remark(ANSWER), note()];
const turn = () => [checking(), answering(), "Enjoy!"];

describe("where a turn gives one message, an answer before a call is in it:", () => {
  test("a subagent's report", async () => {
    const dispatch = call("subagent_dispatch", { agent_id: "pickle", task: "Salt?" });
    const api = await fakeApi([dispatch], ...turn());
    await chat(["Ask"], { env: api.env });
    expect(api.results()[0].text).toBe(WHOLE);
  });
});
