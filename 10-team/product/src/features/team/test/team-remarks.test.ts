// What the model says before a tool call is part of a teammate's report.

import { describe, expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { call, remark, thinking } from "../../../../test/support/fake-api.ts";
import { teamApi } from "./team.ts";

const ANSWER = "Use 30 g of salt to a litre.";
const WHOLE = `${ANSWER}\n\nEnjoy!`;
const note = () => call("write", { path: "notes.txt", content: "30 g" });
const checking = () => [remark("Let me check."), call("ls")];
const answering = () => [thinking(), remark(ANSWER), note()];
const turn = () => [checking(), answering(), "Enjoy!"];

describe("where a turn gives one message, an answer before a call is in it:", () => {
  test("a teammate's report", async () => {
    const spawn = call("team_spawn", { name: "ann", prompt: "Salt?" });
    const api = await teamApi({ lead: [[spawn]], ann: turn() });
    await chat(["Ask"], { env: api.env });
    expect(api.heard("lead")).toContain(`type="report">\n${WHOLE}\n`);
  });
});
