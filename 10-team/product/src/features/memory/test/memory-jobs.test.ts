// What memory does about scheduled jobs: it learns nothing from them, and removes their old sessions.
// Needs: crons
import { globSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { USER } from "../../../../test/support/chats.ts";
import { put } from "../../../../test/support/files.ts";
import { cron, DAY, HOUR, MINUTE, withJobs } from "../../crons/test/jobs.ts";
import { learner } from "./learner.ts";
import { journal, stages } from "./learning-helpers.ts";

test("a missed dream comes once the person is quiet, whatever jobs do, and feeds only their own axioms", async () => {
  const files = { "crons/job/CRON.md": cron("every: 5m", "I am a job.") };
  const run = await withJobs({
    files,
    config: { memory: { reflect_transcript_threshold: 1, dream_min_observations: 1 } },
  });
  run.api.learner = learner;
  run.api.otherwise = ({ system }) =>
    system[0].text.includes("Scheduled run") ? "HEARTBEAT_OK" : "ok";
  for (let day = 0; day < 4; day++) {
    run.api.learning.length = 0;
    for (const from of [{ user: USER }, { user: USER, group: "-5" }])
      await run.ask("I take tea.", from);
    await run.clock.eventually(() => journal(run), 500).toEqual([]);
    await run.pass(20 * MINUTE);
    expect(stages(run)).toEqual(["reflection", "reflection"]);
    await run.pass(11 * MINUTE);
    await eventually(() => stages(run).filter((each) => each === "consolidation").length).toBe(2);
    await run.pass(MINUTE);
    await run.pass(24 * HOUR);
  }
  const axioms = () => globSync("memories/**/axioms.md", { cwd: run.workspace });
  await eventually(axioms).toEqual(["memories/people/test-22/axioms.md"]);
  expect(JSON.stringify(run.api.learning)).not.toContain("I am a job");
});

test("the old sessions of jobs are removed, and chats only if asked, once they are reflected on", async () => {
  let run = await withJobs({ files: { "crons/job/CRON.md": cron("at: 2031-01-02T13:00Z") } });
  await run.ask("Hello");
  await run.ask("Hello", { user: USER });
  await run.fire("job", HOUR);
  const stored = () => globSync(join(run.workspace, ".history/*.jsonl"));
  for (const file of stored()) utimesSync(file, run.clock.now(), run.clock.now());

  await run.pass(6 * DAY);
  expect(stored()).toHaveLength(3);
  await run.pass(2 * DAY);
  expect(stored()).toHaveLength(2);

  await run.ask("/dream");
  run = await run.restart({ config: { memory: { remove_old_chats: true } } });
  await run.pass(DAY);
  expect(stored().map((file) => readFileSync(file, "utf8"))).toEqual([
    expect.stringContaining("test:22"),
  ]);
  expect(await run.ask("Hello again")).toBe("ok");
});

test("a clock that is a year ahead for a moment removes no session", async () => {
  const run = await withJobs({ files: { "crons/job/CRON.md": cron("at: 2031-01-02T13:00Z") } });
  await run.fire("job", HOUR);
  const stored = () => globSync(join(run.workspace, ".history/*.jsonl"));
  for (const file of stored()) utimesSync(file, run.clock.now(), run.clock.now());

  await run.pass(365 * DAY);
  expect(stored()).toHaveLength(1);
  await run.pass(HOUR);
  expect(stored()).toHaveLength(0);
});

test.each([
  ["the environment", {}, 20],
  ["the config, which wins", { memory: { transcript_retention_days: 30 } }, 30],
])("how long a job's session is kept can be set in %s", async (_, config, days) => {
  const run = await withJobs({
    config,
    env: { TRANSCRIPT_RETENTION_DAYS: "20" },
    files: { "crons/job/CRON.md": cron("at: 2031-01-02T13:00Z") },
  });
  await run.fire("job", HOUR);
  const stored = () => globSync(join(run.workspace, ".history/*.jsonl"));
  for (const file of stored()) utimesSync(file, run.clock.now(), run.clock.now());

  await run.pass((days - 1) * DAY);
  expect(stored()).toHaveLength(1);
  await run.pass(2 * DAY);
  expect(stored()).toHaveLength(0);
});

test("a job is given the lasting notes only if it reports to its creator's direct chat", async () => {
  const made = (chat) => `created_by: "test:11"\ndeliver_to: { platform: test, ${chat} }`;
  const jobs = { own: made('chat: "11"'), group: made('chat: "-5", group: true'), anywhere: "" };
  const files = {
    "memories/topics/a.md": "- Has debts.",
    "memories/groups/test--5/topics/a.md": "- Party.",
  };
  const run = await withJobs({ files });
  const seen = {};
  for (const [id, keys] of Object.entries(jobs)) {
    put(run.workspace, { [`crons/${id}/CRON.md`]: cron(`every: 30d\n${keys}`) });
    await run.ask(`/crons run ${id}`);
    await run.clock.eventually(() => run.runsOf(id)).toHaveLength(1);
    seen[id] = JSON.stringify(run.api.requests.at(-1)).match(/debts|Party/g);
  }
  expect(seen).toEqual({ own: ["debts"], group: null, anywhere: null });
});
