// Needs: api, crons, memory, team

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { DEFINITIONS } from "../src/app.ts";
import { parseArguments } from "../src/cli/arguments.ts";
import { API_ENV, withClients } from "../src/features/api/test/http.ts";
import { cron, HOUR, MINUTE, withJobs } from "../src/features/crons/test/jobs.ts";
import { teamApi } from "../src/features/team/test/team.ts";
import { run as runBrine } from "../src/main.ts";
import { quietHost } from "../src/sdk/host.ts";
import { Terminal } from "../src/terminal/terminal.ts";
import { eventually, KEYS, terminal } from "./support/brine.ts";
import { chats, heldReply, OWNER, USER } from "./support/chats.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { isRunning } from "./support/process.ts";
import { manualClock } from "./support/server.ts";

const idOf = (what, listing) => new RegExp(`(\\w+) +${what}`).exec(listing)[1];
const requests = ({ api }) => eventually(() => api.requests.length);
const sleeper = () =>
  call("bash", { command: "echo $$ > draft; mv draft pid; sleep 100", background: true });

async function pidIn({ workspace }) {
  const file = join(workspace, "files/pid");
  await eventually(() => existsSync(file)).toBe(true);
  return readFileSync(file, "utf8").trim();
}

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

  test("the owner stops another's turn by its id, and a plain user sees only their own", async () => {
    const run = await chats();
    run.api.otherwise = heldReply();
    await run.tell("Mine");
    await run.tell("Theirs", { user: USER });
    await requests(run).toBe(2);
    const all = await run.ask("/running");
    const [mine, theirs] = [OWNER, USER].map((user) => idOf(`A turn for Person ${user}`, all));
    expect((await run.ask("/running", { user: USER })).match(/Person \d+/g)).toEqual(["Person 22"]);
    expect(await run.ask(`/stop ${mine}`, { user: USER })).toContain("Nothing with that id");

    expect(await run.ask(`/stop ${theirs.toUpperCase()}`)).toContain("Still running: 1 other");
    await eventually(() => run.fake.texts(USER).at(-1)).toContain("That was stopped");
    expect(await run.ask("/stop all", { user: USER })).toBe("There is nothing to stop.");
    expect(await run.ask("/running")).toContain(mine);
  });

  test("/stop turn leaves helpers and commands; /stop ends them, and nothing wakes", async () => {
    const spawn = call("team_spawn", { name: "ann", prompt: "Begin." });
    const api = await teamApi({ lead: [[spawn, sleeper()], heldReply()], ann: [heldReply()] });
    const run = await chats({ api, args: ["--yes"] });
    await run.tell("Go");
    await requests(run).toBe(3);
    const pid = await pidIn(run);
    expect(await run.ask("/stop turn")).toBe(
      "Stopped. Still running: 2 other tasks. See /running.",
    );
    await run.ask("/session");

    expect(await run.ask("/stop")).toMatch(/The teammate ann\n\w+ +In the background: echo/);
    await eventually(() => run.ask("/running")).toBe("Nothing is running.");
    expect(await run.ask("/team")).toMatch(/ann +has been stopped/);
    expect([isRunning(pid), api.requests.length]).toEqual([false, 3]);
    await run.ask("Well?");
    expect(api.heard("lead")).toContain("Stopped by the user");
  });

  test("/stop all ends learning for an hour, and answers a program that was waiting", async () => {
    const config = { memory: { reflect_transcript_threshold: 1 } };
    const run = await withClients(await withJobs({ config, env: API_ENV }));
    run.api.learner = heldReply();
    await run.ask("I keep bees.");
    await run.clock.eventually(() => run.api.learning.length).toBe(1);
    run.api.otherwise = heldReply();
    const waiting = run.say("Slow");
    await requests(run).toBe(2);

    expect(await run.ask("/stop all")).toMatch(/A turn for me.*Learning, for pickle/s);
    expect((await waiting).body.error).toContain("That was stopped");
    await run.pass(30 * MINUTE);
    expect(run.api.learning).toHaveLength(1);
    await run.clock.eventually(() => run.api.learning.length, MINUTE).toBe(2);
  });
});

test.each([
  ["chat", []],
  ["server --chat", ["server", "--chat"]],
])("in %s, /running and /stop do not wait for the turn", async (_, args) => {
  const api = await fakeApi([sleeper()], heldReply());
  const tty = await terminal({ ...api, ...manualClock(), args: [...args, "--yes"] });
  tty.press(`Go${KEYS.enter}`);
  await requests({ api }).toBe(2);
  const pid = await pidIn(tty);
  tty.press(`/running${KEYS.enter}`);
  await eventually(tty.screen).toContain("In the background");
  tty.press(`/stop ${idOf("In the background", await tty.screen())}${KEYS.enter}`);
  await eventually(() => isRunning(pid)).toBe(false);
  await eventually(tty.screen).toContain("Still running: 1 other task");

  await tty.say("/stop all");
  expect((await tty.screen()).match(/Stopped\./g)).toHaveLength(1);
  expect(api.requests).toHaveLength(2);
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
  const options = parseArguments(host, DEFINITIONS);
  const exit = runBrine(options, new Terminal(host), { features: [feature] });
  onTestFinished(() => host.emit("SIGTERM") && exit);

  await requests({ api }).toBe(1);
  reason = "The job was deleted.";
  clock.advance(2000);
  await eventually(() => answers).toEqual([true, true]);
  expect(api.requests).toHaveLength(1);
});
