// How the daily allowance for unattended work applies to jobs.

import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { OWNER, USER } from "../../../../test/support/chats.ts";
import { spent } from "../../../../test/support/spending.ts";
import { cron, DAY, HOUR, withJobs } from "./jobs.ts";

const job = { "crons/job/CRON.md": cron("every: 1h") };
const notices = ({ fake }) => fake.texts(OWNER).filter((text) => /unattended work/.test(text));

describe("unattended work", () => {
  test("stops at $5 a day; the owner is told once, and can still chat", async () => {
    const run = await withJobs({ files: { ...job, ...spent({ jobs: 4.9999 }) } });
    await run.pass(0);
    expect((await run.fire("job", HOUR)).status).toBe("ok");
    expect(notices(run)).toEqual([expect.stringContaining("raise budget.unattended_usd")]);
    expect((await run.fire("job", HOUR)).text).toContain("allowance for this work is used up");
    expect(await run.ask("Hi", { user: USER })).toContain("starts again at midnight");
    expect(await run.ask("Hi")).toBe("ok");
    expect([run.api.requests.length, notices(run).length]).toEqual([2, 1]);
    expect(await run.ask("/usage")).toMatch(/Unattended +100% of \$5\.00/);
    expect((await run.fire("job", DAY)).status).toBe("ok");
  });

  test.each([
    ["one plain user", { "user:test:22": 1.25 }, "test:22 has used"],
    ["plain users together", { "user:a:1": 1.25, "user:a:2": 1.25 }, "Plain users have used"],
  ])("by %s leaves enough for the owner's jobs", async (_, accounts, told) => {
    const theirs = { "crons/theirs/CRON.md": cron("every: 2h\ncreated_by: test:22") };
    const run = await withJobs({ files: { ...job, ...theirs, ...spent(accounts) } });
    await run.pass(0);
    expect(await run.ask("Hi", { user: USER })).not.toMatch(/^ok|\$/);
    expect((await run.fire("theirs", 2 * HOUR)).text).toContain("spending limit");
    await eventually(() => run.runsOf("job").at(-1)?.status).toBe("ok");
    expect(notices(run)).toEqual([expect.stringContaining(told)]);
    expect(run.api.requests).toHaveLength(1);
  });
});
