// Each run of a job has an allowance of model calls.

import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { cron, HOUR, withJobs } from "./jobs.ts";

/** Each call differs from the last, or the model would count as stuck. */
const search = ({ messages }) => [call("glob", { pattern: `${messages.length}` })];
const config = { limits: { model_calls: 6 } };

describe("in a chat app", () => {
  test("each run of a job has its own, which a restart does not renew", async () => {
    const files = { "crons/job/CRON.md": cron("every: 1h") };
    let run = await withJobs({ config, files });
    const { api } = run;
    await run.pass(0);
    api.otherwise = search;
    api.script(search, heldReply());
    run.clock.advance(HOUR);
    await run.clock.eventually(() => api.requests.length, 100).toBe(2);
    run = await run.restart();
    await eventually(() => run.runsOf("job").at(-1)?.text).toContain("This run has made 6 model");
    expect(api.requests).toHaveLength(6);

    api.otherwise = "Done.";
    expect((await run.fire("job", HOUR)).status).toBe("ok");
  });
});
