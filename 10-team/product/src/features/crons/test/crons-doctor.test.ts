// Scheduled jobs in `doctor`.
import { expect, test } from "vitest";
import { doctor } from "../../../../test/support/doctor.ts";
import { folder } from "../../../../test/support/files.ts";
import { pickleBotNotes } from "../../../../test/support/pickle-bot.ts";
import { expectNotLoaded, expectOneFinding } from "../../../../test/support/setup.ts";

const front = (keys) => `---\n${keys}\n---`;

test("lists jobs and heartbeats, and takes a job in pickle-bot's format", async () => {
  const workspace = folder({
    "agents/pickle/AGENT.md": "You are Pickle.",
    "agents/pickle/HEARTBEAT.md": "- Mail",
    "crons/news/CRON.md": `${front("name: News\ndescription: Daily\nagent: pickle\nschedule: '0 9 * * *'\none_off: false")}\nGo.`,
  });
  const run = await doctor({ workspace });
  expect(run.of("ok")).toContainEqual(expect.stringMatching(/^jobs: 2 jobs: .*heartbeat:pickle/));
  expect(run.of("warning")).toEqual([]);
});

test.each([
  [/^jobs: The job "a" is left/, "crons/a/CRON.md", "schedule: often"],
  [/^jobs: .*no agent "x"/, "crons/a/CRON.md", "every: 1h\nagent: x"],
  [/^jobs: .*heartbeat:pickle/, "agents/pickle/HEARTBEAT.md", "every: x"],
])("finds one fault, with a fix: %s", (finding, file, keys) =>
  expectOneFinding("fault", finding, { [file]: `${front(keys)}\nGo` }),
);

test.each([
  ["crons/a/CRON.md", `# Off\n${front("every: 1h\nenabled: false")}`, "outside the front matter"],
  ["crons/a/CRON.md", front("every: 1h\nenabeld: false"), 'Did you mean "enabled"?'],
  ["crons/a/CRON.md", front("every: 1h\ndisabled: true"), "looks like a limit"],
  ["crons/a/CRON.md", front("every: 1h\nenabled:"), "has no value"],
  ["agents/pickle/HEARTBEAT.md", `# Mine\n${front("enabled: false")}`, "outside the front matter"],
  ["agents/pickle/HEARTBEAT.md", front("tools: read"), "looks like a limit"],
])("%s does not load with %j", expectNotLoaded);

test("tells a pickle-bot user where a job's last message goes", async () => {
  expect(await pickleBotNotes()).toContain("post_message");
});
