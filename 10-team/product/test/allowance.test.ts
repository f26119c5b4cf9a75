// Needs: crons, memory, subagents, team

import { describe, expect, test } from "vitest";
import { cron, HOUR, withJobs } from "../src/features/crons/test/jobs.ts";
import { teamApi } from "../src/features/team/test/team.ts";
import { chat, eventually, KEYS, terminal } from "./support/brine.ts";
import { chats, heldReply, OWNER, USER } from "./support/chats.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { keepGoing, readings } from "./support/keep-going.ts";

const dispatch = () => [call("subagent_dispatch", { agent_id: "pickle", task: "More" })];
const spawn = (name) => call("team_spawn", { name, prompt: "Begin." });
const ls = () => [call("ls")];
const limited = (calls) => ({ "config.user.yaml": `limits: { model_calls: ${calls} }` });
const config = { limits: { model_calls: 6 } };

/** A teammate that needs six calls, under a lead that needs two, and one more for the report. */
const longTask = () =>
  teamApi({ lead: [[spawn("ann")], "Started."], ann: [...Array(5).fill(ls), "Finished."] });

describe("one allowance covers a message and", () => {
  test("all its subagents, with no setting changed", async () => {
    const api = await fakeApi();
    api.otherwise = dispatch;
    const run = await chat([], { ...api, args: ["-p", "Go"] });
    expect([run.code, api.requests.length]).toEqual([1, 100]);
    expect(run.stderr).toContain("has made 100 model calls");
  });

  test("its summaries, though /compact works when it is used up", async () => {
    const { api, run, asked } = await keepGoing({
      config: "limits: {model_calls: 12}\ncompact_threshold: 6000\ncompact_micro_age: 1000",
      replies: readings(40),
    });
    await run(["work"], "-p");
    expect([api.requests.length, asked().length > 0]).toEqual([12, true]);
    const { stderr } = await run(["go on", "/compact"], "-c");
    expect(stderr.split("12 model calls").at(-1)).not.toContain("Not compacted");
  });

  test("the turns that its background commands wake, and asks once", async () => {
    const run = await chats({ config, args: ["--yes"] });
    const background = () => call("bash", { command: "sleep 0.05", background: true });
    run.api.otherwise = ({ messages }) =>
      messages.at(-1).content.at(-1).type === "tool_result"
        ? "Wait."
        : [background(), background()];
    await run.tell("Go");
    await eventually(() => run.fake.texts().join()).toContain("6 model calls");
    await eventually(() => run.ask("/running")).toBe("Nothing is running.");
    await run.ask("/session");
    expect(run.fake.texts().filter((text) => text.includes("6 model calls"))).toHaveLength(1);
    expect(run.api.requests).toHaveLength(6);
  });

  test("the reflections that the model asks for", async () => {
    const api = await fakeApi();
    api.otherwise = () => [call("reflect")];
    await chat([], { ...api, workspace: folder(limited(6)), args: ["-p", "Go"] });
    expect([api.requests.length, api.learning.length]).toEqual([3, 3]);
  });
});

describe("in a chat app", () => {
  test("a button allows as many calls again, and a restart does not", async () => {
    let run = await chats({ config });
    const { api, fake } = run;
    api.otherwise = dispatch;
    api.script(dispatch, dispatch, heldReply());
    await run.tell("Go");
    await eventually(() => api.requests.length).toBe(3);
    run = await run.restart();
    await eventually(() => fake.texts()).toEqual([expect.stringContaining('Say "go on"')]);
    expect(api.requests).toHaveLength(6);

    fake.press("Go on");
    await eventually(() => fake.texts()).toHaveLength(2);
    expect(api.requests).toHaveLength(12);
  });

  test("teammates pause, hold no slot, and go on from where they were after a restart", async () => {
    const api = await longTask();
    const files = { "agents/pickle/AGENT.md": "---\nmax_concurrency: 1\n---\nYou are Pickle." };
    let run = await chats({ api, config, files });
    await run.tell("Go");
    await eventually(() => run.fake.texts()).toEqual([
      "Started.",
      expect.stringMatching(/6 model/),
    ]);
    run = await run.restart();
    run.clock.advance(HOUR);
    await eventually(() => run.ask("/running")).toContain("The teammate ann (paused)");
    // Someone else's message renews only their own.
    await run.ask("go on", { user: USER });
    expect(api.requestsOf("ann")).toHaveLength(4);

    await run.tell("go on");
    await eventually(() => api.heard("lead")).toContain("Finished.");
    expect(api.requestsOf("ann").map(({ messages }) => messages.length)).toEqual([
      1, 3, 5, 7, 9, 11,
    ]);
    expect(run.fake.texts(OWNER).filter((text) => /6 model/.test(text))).toHaveLength(1);
  });

  test("each run of a job has its own, which a restart does not renew", async () => {
    const files = { "crons/job/CRON.md": cron("every: 1h") };
    // By the test's clock every file is years old, and memory would remove the run's session.
    let run = await withJobs({ config: { ...config, memory: { enabled: false } }, files });
    const { api } = run;
    await run.pass(0);
    api.otherwise = dispatch;
    api.script(dispatch, heldReply());
    run.clock.advance(HOUR);
    await run.clock.eventually(() => api.requests.length, 100).toBe(2);
    run = await run.restart();
    await eventually(() => run.runsOf("job").at(-1)?.text).toContain("This run has made 6 model");
    expect(api.requests).toHaveLength(6);

    api.otherwise = "Done.";
    expect((await run.fire("job", HOUR)).status).toBe("ok");
  });
});

describe("in the terminal", () => {
  test("a question comes in the midst of a subagent, and a no is not asked again", async () => {
    const api = await fakeApi();
    api.otherwise = dispatch;
    const tty = await terminal({ ...api, workspace: folder(limited(3)) });
    await tty.say("Go", /^choose>$/);
    expect(api.requests).toHaveLength(3);
    tty.press(`1${KEYS.enter}`);
    await eventually(async () => (await tty.screen()).match(/as many again/g)).toHaveLength(2);
    await eventually(tty.lastLine).toBe("choose>");
    await tty.say("2");
    expect(api.requests).toHaveLength(6);
    expect((await tty.screen()).match(/as many again/g)).toHaveLength(2);
  });

  test("a yes sets a paused team going", async () => {
    const api = await longTask();
    const tty = await terminal({ ...api, workspace: folder(limited(6)) });
    tty.press(`Go${KEYS.enter}`);
    await eventually(tty.screen).toContain("A question is waiting");
    await tty.say("", /^choose>$/);
    tty.press(`1${KEYS.enter}`);
    await eventually(() => api.heard("lead")).toContain("Finished.");
  });

  test("-p stops with the reason, a restart spends nothing, and the next message goes on", async () => {
    const [api, workspace] = [await longTask(), folder(limited(6))];
    const run = (lines, ...args) => chat(lines, { ...api, workspace, args });
    const first = await run([], "-p", "Go");
    expect([first.code, first.stderr]).toEqual([1, expect.stringContaining("6 model calls")]);
    const later = () => new Date(Date.now() + HOUR);
    const listed = await chat(["/running"], { ...api, workspace, args: ["-c"], now: later });
    expect(listed.stdout).toContain("The teammate ann");
    expect(api.requests).toHaveLength(6);

    expect((await run([], "-c", "-p", "go on")).code).toBe(0);
    expect(api.heard("lead")).toContain("Finished.");
  });
});
