// Stopping the run of a job.

import { describe, expect, onTestFinished, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { definitionsForTest } from "../../../../test/support/definitions.ts";
import { fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { parseArguments } from "../../../cli/arguments.ts";
import { run as runBrine } from "../../../main.ts";
import { quietHost } from "../../../terminal/quiet.ts";
import { Terminal } from "../../../terminal/terminal.ts";
import { cron, HOUR, withJobs } from "./jobs.ts";

const requests = ({ api }) => eventually(() => api.requests.length);

describe("in a chat app", () => {
  test("/stop ends the run of a job that reports to the chat, and points to any other", async () => {
    const run = await withJobs({ files: { "crons/tea/CRON.md": cron("every: 1h") } });
    await run.pass(0);
    run.api.otherwise = heldReply();
    run.clock.advance(HOUR);
    await run.clock.eventually(() => run.api.requests.length, 100).toBe(1);
    expect(await run.ask("/stop", { group: "-7" })).toBe(
      "Nothing from this chat is under way. Still running: 1 other task. See /running.",
    );
    expect(await run.ask("/running", { group: "-7" })).not.toContain("tea");
    expect(await run.ask("/stop")).toMatch(/Stopped:\n\w+ +A run of the job tea/);
    await eventually(() => run.runsOf("tea").length).toBe(1);
  });
});

test("a turn that is no longer wanted is stopped, and one that waits never starts", async () => {
  const [api, clock] = [await fakeApi(), manualClock()];
  const workspace = folder({
    "agents/pickle/AGENT.md": "---\nmax_concurrency: 1\n---\nYou are Pickle.",
    "crons/a/CRON.md": cron('at: "2030-01-01 00:00"'),
    "crons/b/CRON.md": cron('at: "2030-01-01 00:00"'),
  });
  const env = { ...api.env, BRINE_WORKSPACE: workspace, BRINE_API_PORT: "off" };
  const host = quietHost({ env, cwd: () => workspace });
  Object.assign(host, clock, { stderr: host.stdout, argv: ["node", "brine", "server"] });
  const answers = [];
  let reason;
  const feature = {
    whyCancelled: () => reason,
    output: async ({ failed }) => void answers.push(failed),
  };
  api.otherwise = heldReply();
  const options = parseArguments(host, definitionsForTest());
  const exit = runBrine(options, new Terminal(host), { features: [feature] });
  onTestFinished(() => host.emit("SIGTERM") && exit);

  await requests({ api }).toBe(1);
  reason = "The job was deleted.";
  clock.advance(2000);
  await eventually(() => answers).toEqual([true, true]);
  expect(api.requests).toHaveLength(1);
});
