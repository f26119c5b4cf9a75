// The rarer and longer cases of jobs. The main paths are in crons.test.ts.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, test } from "vitest";
import { chat, eventually } from "../../../../test/support/brine.ts";
import { heldReply, OWNER, USER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { NAME } from "../../../lib/name.ts";
import { runLog } from "../runs.ts";
import { beat, fileOf, hourly, tea, toolsIn } from "./crons-helpers.ts";
import { cron, DAY, HOUR, MINUTE, withJobs } from "./jobs.ts";

const FAILURE = { status: 400, type: "invalid_request_error", message: "No." };

/** A run that is held also logs a line to say that it is late. */
const finishedRuns = (run) => run.runsOf("job").filter(({ status }) => status === "ok").length;

describe("a job", () => {
  test("that is removed leaves nothing in the store a day later, across a restart", async () => {
    const files = { ...hourly(), "crons/kept/CRON.md": cron("every: 1w") };
    let run = await withJobs({ files });
    async function stored() {
      await run.stop();
      using database = new DatabaseSync(join(run.workspace, ".state/server.db"));
      return JSON.stringify(database.prepare("SELECT * FROM state").all());
    }
    await run.pass(MINUTE);
    await run.fire("job", HOUR);
    rmSync(join(run.workspace, "crons/job"), { recursive: true });
    await run.pass(MINUTE);
    expect(await stored()).toMatch(/conversation:cron:job.*"cron:job"/);
    run = await run.restart({ files: {} });
    await run.pass(DAY);
    expect((await stored()).match(/\bjob\b|"cron:kept"/g)).toEqual(['"cron:kept"']);
  });

  test("may name its platform in any letter case", async () => {
    const keys = `every: 1h\ncreated_by: Test:${USER}\ndeliver_to: {platform: Test, chat: ${USER}}`;
    const run = await withJobs({ files: { "crons/job/CRON.md": cron(keys) } });
    await run.pass(MINUTE);
    await run.fire("job", HOUR);
    await run.last(USER).toBe("ok");
  });

  test("that was due while the server was down is caught up once", async () => {
    const files = { "crons/job/CRON.md": cron("schedule: 0 6,7,8 * * *\ntimezone: UTC") };
    let run = await withJobs({ files });
    await run.pass(17 * HOUR);
    await run.stop();
    run.clock.advance(5 * HOUR);
    run = await run.restart();
    await run.clock.eventually(() => finishedRuns(run), 100).toBe(1);
    run = await run.restart();
    await run.pass(HOUR);
    expect(run.runsOf("job").map(({ time }) => time.slice(0, 13))).toEqual(["2031-01-03T10"]);
  });

  test("does not overlap itself, however many of its times pass", async () => {
    const run = await withJobs({ files: hourly() });
    const slow = heldReply();
    run.api.script(slow);
    for (let hour = 0; hour < 4; hour++) await run.pass(HOUR);
    expect(run.api.requests).toHaveLength(1);
    slow.release();
    await eventually(() => finishedRuns(run)).toBe(2);
    await run.pass(MINUTE);
    expect(run.api.requests).toHaveLength(2);
  });

  test("that is due again does not steer the run before it", async () => {
    const run = await withJobs({ files: hourly() });
    const slow = heldReply([call("ls", {})]);
    run.api.script(slow);
    for (let hour = 0; hour < 2; hour++) await run.pass(HOUR);
    slow.release();
    await eventually(() => finishedRuns(run)).toBe(2);
    expect(run.api.said(1).filter((line) => line === "user: Do the job.")).toHaveLength(1);
  });

  test("that takes the id of a removed one does not show its results to another chat", async () => {
    const run = await withJobs();
    await run.use("cron_add", tea);
    run.api.script("Private news.");
    await run.fire("tea", 10 * MINUTE);
    await run.use("cron_add", tea, { user: USER });
    expect(await run.ask("/crons", { user: USER })).not.toContain("Private");
    expect(await run.ask("/crons tea", { user: USER })).not.toContain("Private");

    run.api.script("Their own.");
    await run.ask("/crons run tea", { user: USER });
    await run.fire("tea", 2000);
    expect(await run.ask("/crons", { user: USER })).toMatch(/last: .*Their own/);
  });

  test("that is given a new time has not missed that time today", async () => {
    const run = await withJobs({
      files: { "crons/job/CRON.md": cron("schedule: 0 9 * * *\ntimezone: UTC") },
    });
    await run.pass(3 * HOUR);
    put(run.workspace, { "crons/job/CRON.md": cron("schedule: 0 14 * * *\ntimezone: UTC") });
    await run.pass(MINUTE);
    expect(run.api.requests).toEqual([]);
    expect((await run.fire("job", 23 * HOUR)).time).toMatch(/^2031-01-03T14/);
  });

  test("has its creator's role as it is at the time", async () => {
    const run = await withJobs({ args: ["--yes"] });
    await run.ask("/admin grant test:33");
    await run.use("cron_add", { name: "a", every: "1h", prompt: "Go" }, { user: "33" });
    const write = { path: fileOf(run, "a"), content: cron("every: 1h") };
    expect(await run.use("write", write, { user: "33" })).toContain("outside the working folder");
    await run.ask("/admin revoke test:33");
    expect((await run.fire("a", HOUR)).text).toContain("no longer admitted");

    await run.use("cron_remove", { id: "a" });
    await run.use("cron_add", tea, { user: USER });
    run.api.script([call("bash", { command: "id" })]);
    await run.fire("tea", HOUR);
    expect(run.api.results()[0].text).toContain("whose role is user");
  });

  test("can post along the way, and then stay silent", async () => {
    const run = await withJobs({ files: hourly() });
    run.api.script([call("post_message", { content: "Halfway." })], "**HEARTBEAT_OK**");
    await run.fire("job", HOUR);
    await run.last().toBe("Halfway.");
    await run.ask("And?");
    expect(run.fake.texts(OWNER).slice(1)).toEqual(["Halfway.", "ok"]);
    expect(run.api.said().join()).toContain("Halfway.");
    expect(toolsIn(run.api.requests.at(-1))).not.toContain("post_message");
  });

  test("that is a one-off stays until it has run, and a trial does not use it up", async () => {
    const run = await withJobs();
    await run.use("cron_add", tea);
    await run.ask("/crons run tea");
    await run.fire("tea", 2000);
    run.api.script(FAILURE);
    await run.fire("tea", 10 * MINUTE);
    await run.last().toMatch(/^The job "Tea" failed\./);
    expect(await run.ask("/crons")).toMatch(/next: .*, to try again\n {2}last: .*failed/);
    await run.ask("/crons run TEA");
    await run.fire("tea", 2000);
    await eventually(() => existsSync(fileOf(run, "tea"))).toBe(false);
  });

  test("is paused by five failures in a row, and the owner is told", async () => {
    const run = await withJobs();
    await run.use("cron_add", { name: "a", every: "1h", prompt: "Go" }, { user: USER });
    run.api.script(...Array(4).fill(FAILURE), "Fine.", ...Array(5).fill(FAILURE));
    for (let runs = 0; runs < 10; runs++) await run.fire("a", HOUR);
    await run.last().toMatch(/^The job a is paused, as it failed 5 times/);
    await run.pass(HOUR);
    expect(run.runsOf("a")).toHaveLength(10);
    expect(await run.ask("/crons a")).toMatch(/Next +paused/);

    await run.use("cron_update", { id: "a", enabled: true }, { user: USER });
    expect((await run.fire("a", HOUR)).status).toBe("ok");
  });

  test("that is made in a terminal is picked up by a server, and warns when there is none", async () => {
    const run = await withJobs();
    const options = { workspace: run.workspace, now: run.clock.now };
    const line = `call cron_add ${JSON.stringify(tea)}`;
    expect((await chat([line], options)).stdout).toMatch(/Next run: [-\d :]+\.\n/);
    run.api.script("Tea!", "Again!");
    await run.fire("tea", 10 * MINUTE);
    await run.last().toBe("Tea!");

    await run.stop();
    expect((await chat([line], options)).stdout).toContain("No server is running");
    run.clock.advance(DAY);
    await (await run.restart()).last().toBe("Again!");
  });
});

describe("the tools", () => {
  test("give any name a safe id of its own, and read no variable", async () => {
    const run = await withJobs();
    const names = ["../../x", "x", "喝茶", "!", "${ANTHROPIC_API_KEY}"];
    for (const name of names) await run.use("cron_add", { ...tea, name });
    const ids = (await run.use("cron_list", {})).match(/^\S+(?=:)/gm);
    expect(ids).toEqual(["anthropic-api-key", "job", "x", "x-2", "喝茶"]);
    expect(await run.ask("/crons anthropic-api-key")).toContain(names[4]);
  });

  test("keep one person's jobs from another, and cap a plain user's", async () => {
    const run = await withJobs({ files: hourly(), config: { limits: { jobs_per_user: 1 } } });
    const [user, inGroup] = [{ user: USER }, { user: USER, group: "-5" }];
    await run.use("cron_add", tea, { user: OWNER, group: "-5" });
    expect(await run.ask("/crons", user)).toBe("There are no scheduled jobs.");
    expect(await run.ask("/crons", { user: OWNER, group: "-5" })).not.toContain("job:");
    expect(await run.use("cron_remove", { id: "job" }, user)).toContain('no job "job"');
    expect(await run.use("cron_update", { id: "tea", prompt: "x" }, inGroup)).toContain(
      "someone else's",
    );
    expect(await run.ask("/crons run tea", inGroup)).toContain("someone else's");
    expect(await run.use("cron_add", { ...tea, agent: "other" }, user)).toContain("another agent");
    await run.use("cron_add", tea, user);
    expect(await run.use("cron_add", tea, user)).toContain("1 job, the limit");
  });
});

test("in a session that all share, the prompt lists only the jobs that its sender may see", async () => {
  const run = await withJobs({ files: hourly(), config: { dm_scope: "main" } });
  await run.ask("Hello");
  expect(run.api.system()).toContain("- job:");
  await run.ask("Hello", { user: USER });
  expect(run.api.system()).not.toContain("- job:");
});

test("a broken job is named and hides no other, and a broken edit leaves a job running", async () => {
  const run = await withJobs({ files: { ...hourly(), "crons/bad/cron.md": cron("every: often") } });
  expect(await run.ask("/crons")).toMatch(
    /job: Every 1h.*bad: broken\n.*cron\.md: "often" is not/s,
  );
  put(run.workspace, { "crons/job/CRON.md": cron("every: [") });
  expect((await run.fire("job", HOUR)).status).toBe("ok");
  expect(run.stderr).toContain("its last good version is used");
});

describe("the heartbeat", () => {
  const ID = "heartbeat:pickle";

  test("is silent, small and flat over twelve idle days, and keeps to its hours", async () => {
    const keys = "every: 4h\nactive_hours: 9-17\ntimezone: UTC";
    const run = await withJobs({ files: beat(cron(keys, "- Is the disk full?")) });
    run.api.otherwise = "HEARTBEAT_OK";
    for (let day = 0; day < 12; day++) {
      await run.fire(ID, 4 * HOUR);
      await run.pass(8 * HOUR);
      await run.fire(ID, 12 * HOUR);
    }
    expect(new Set(run.runsOf(ID).map(({ time }) => time.slice(11, 13)))).toEqual(
      new Set(["16", "12"]),
    );
    expect(run.api.requests).toHaveLength(24);
    expect(new Set(run.api.requests.map((each) => JSON.stringify(each).length)).size).toBe(1);
    expect(run.fake.texts(OWNER)).toHaveLength(1);
  });

  test("brings a piece of news once, and of its failures only the pause", async () => {
    const run = await withJobs({ files: beat(cron("active_hours: 0-24", "Check the disk.")) });
    run.api.script("HEARTBEAT_OK, but the disk is full.", "HEARTBEAT_OK, but the disk is full.");
    await run.fire(ID, 30 * MINUTE);
    await run.fire(ID, 30 * MINUTE);
    expect(run.api.said().join()).toMatch(/<already-reported.*disk is full/s);
    run.api.otherwise = FAILURE;
    for (let runs = 0; runs < 5; runs++) await run.fire(ID, 30 * MINUTE);
    await run.last().toContain("is paused");
    await run.pass(HOUR);
    expect([run.api.requests.length, run.fake.texts(OWNER).length]).toEqual([7, 3]);
  });
});

describe("the run log", () => {
  const entry = (id) => ({ id: `${id}`, time: "", status: "ok", text: "", definition: "" });

  test("keeps the latest runs, each once, and outlives a torn line", async () => {
    const runs = runLog(folder({ "a.jsonl": '{"version":1,"id":"to' }));
    for (let id = 0; id < 220; id++) for (const _ of [1, 2]) await runs.record("a", entry(id));
    expect(runs.of("a").map(({ id }) => Number(id))).toEqual([...Array(220).keys()].slice(101));
  });

  test("of a newer version is refused", async () => {
    const runs = runLog(folder({ "a.jsonl": '{"version":3}\n' }));
    await expect(runs.record("a", entry(1))).rejects.toThrow(`newer ${NAME}`);
  });
});
