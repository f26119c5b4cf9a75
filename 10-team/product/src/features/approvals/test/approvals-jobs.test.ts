// Requests that a scheduled job makes.
// Needs: crons
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { OWNER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { put } from "../../../../test/support/files.ts";
import { cron, HOUR } from "../../crons/test/jobs.ts";
import { COMMAND, scene } from "./approvals-helpers.ts";

const bash = (command) => [call("bash", { command })];
const withButtons = ({ sent }) => sent.filter(({ buttons }) => buttons);

test("a job that fires again while it waits asks once", async () => {
  const run = await scene({ files: { "crons/job/CRON.md": cron("every: 1h") } });
  run.api.script([call("bash", COMMAND)], [call("bash", COMMAND)]);
  await run.fire("job", HOUR);
  await run.fire("job", HOUR);
  expect(await run.inbox.list()).toHaveLength(1);
  expect(run.fake.sent.filter(({ buttons }) => buttons)).toHaveLength(1);
});

test("a job's rule is that job's alone, and ends when the job is replaced", async () => {
  const run = await scene({ files: { "crons/disk/CRON.md": cron("every: 1h") } });
  run.api.script(bash("echo 1"), "First.", bash("echo 2"), "Second.");
  await run.fire("disk", HOUR);
  await run.last().toContain("for the job disk alone: bash(echo *)");
  run.fake.press("Always, for this job");
  await run.last().toBe("First.");
  await run.fire("disk", HOUR);
  await run.last().toBe("Second.");
  expect(await run.ask("/permissions")).toContain("bash(echo *): allow, for the job disk");

  await run.hold(bash("echo 3"));
  put(run.workspace, { "crons/disk/CRON.md": cron("every: 1h", "Do something else.") });
  run.api.script(bash("echo 4"));
  await run.fire("disk", HOUR);
  await eventually(() => withButtons(run.fake)).toHaveLength(2);
  expect(await run.ask("/permissions")).toContain("There are no rules");
  expect(run.fake.texts(OWNER).join()).not.toContain("I have asked");
});
