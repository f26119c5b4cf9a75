// What the model says before a tool call is part of a job's result.

import { describe, expect, test } from "vitest";
import { OWNER } from "../../../../test/support/chats.ts";
import { call, remark, thinking } from "../../../../test/support/fake-api.ts";
import { cron, HOUR, withJobs } from "./jobs.ts";

const ANSWER = "Use 30 g of salt to a litre.";
const WHOLE = `${ANSWER}\n\nEnjoy!`;
const note = () => call("write", { path: "notes.txt", content: "30 g" });
const checking = () => [remark("Let me check."), call("ls")];
const answering = () => [thinking(), remark(ANSWER), note()];
const turn = () => [checking(), answering(), "Enjoy!"];

describe("where a turn gives one message, an answer before a call is in it:", () => {
  test("a job's result, unless the job ends by saying that all is well", async () => {
    const files = { "crons/salt/CRON.md": cron("name: Salt\nevery: 1h") };
    const run = await withJobs({ files });
    run.api.script(...turn(), answering(), "HEARTBEAT_OK", checking(), []);
    expect(await run.fire("salt", HOUR)).toMatchObject({ status: "ok" });
    expect(await run.fire("salt", HOUR)).toMatchObject({ status: "silent" });
    expect(await run.fire("salt", HOUR)).toMatchObject({ status: "silent" });
    expect(run.fake.texts(OWNER).slice(1)).toEqual([WHOLE]);
  });
});
