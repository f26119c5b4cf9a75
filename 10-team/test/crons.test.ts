import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runLog } from "../src/features/crons/runs.ts";
import { chat, eventually } from "./support/brine.ts";
import { heldReply, OWNER, USER } from "./support/chats.ts";
import { call } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { cron, DAY, HOUR, MINUTE, withJobs } from "./support/jobs.ts";

const hourly = (more = "") => ({ "crons/job/CRON.md": cron(`every: 1h\n${more}`) });
const tea = { name: "Tea", at: "in 10m", prompt: "Remind them of tea." };
const fileOf = (run, id) => join(run.workspace, "crons", id, "CRON.md");
const toolsIn = (request) => request.tools.map(({ name }) => name);
const FAILURE = { status: 400, type: "invalid_request_error", message: "No." };

describe("a job", () => {
  test("runs in a fresh session, answers its own chat, and is known to a follow-up", async () => {
    const run = await withJobs();
    expect(await run.use("cron_add", tea, { user: USER })).toMatch(/^Saved tea\. Once, at .*\.$/);
    run.api.script("Tea is ready.");
    await run.fire("tea", 10 * MINUTE);
    await run.last(USER).toBe("Tea is ready.");
    expect(run.api.requests.at(-1).messages).toHaveLength(1);
    expect(existsSync(join(run.workspace, "crons/tea"))).toBe(false);

    await run.ask("Any news?");
    expect(run.api.said().join()).not.toContain("Tea is ready");
    await run.ask("Which tea?", { user: USER });
    expect(run.api.said().join()).toMatch(
      /Use cron_add.*<sent-to-this-chat job="tea".*Tea is ready/s,
    );
    await run.ask("Thanks", { user: USER });
    expect(
      run.api
        .said()
        .join()
        .match(/Tea is ready/g),
    ).toHaveLength(1);
  });

  test("that is written by hand goes to the default chat, each run in a new session", async () => {
    const files = { "crons/job/CRON.md": cron("every: 1h", "See {{workspace}}") };
    const run = await withJobs({ files });
    run.api.script("First.", "Second.");
    await run.fire("job", HOUR);
    await run.fire("job", HOUR);
    await run.last().toBe("Second.");
    expect(run.api.said().join()).not.toContain("First.");
    expect(run.api.said()).toContain(`user: See ${run.workspace}`);
  });

  test("that was due while the server was down is caught up once", async () => {
    const files = { "crons/job/CRON.md": cron("schedule: 0 6,7,8 * * *\ntimezone: UTC") };
    let run = await withJobs({ files });
    await run.pass(17 * HOUR);
    await run.stop();
    run.clock.advance(5 * HOUR);
    run = await run.restart();
    await run.pass(MINUTE);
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
    await eventually(() => run.runsOf("job").length).toBe(2);
    await run.pass(MINUTE);
    expect(run.api.requests).toHaveLength(2);
  });

  test("that is due again does not steer the run before it", async () => {
    const run = await withJobs({ files: hourly() });
    const slow = heldReply([call("ls", {})]);
    run.api.script(slow);
    for (let hour = 0; hour < 2; hour++) await run.pass(HOUR);
    slow.release();
    await eventually(() => run.runsOf("job").length).toBe(2);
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

  test("cannot make a job by tool or by file, and its text is never a command", async () => {
    const files = { "crons/job/CRON.md": cron("every: 1h", "/admin grant telegram:22") };
    const run = await withJobs({ files, args: ["--yes"] });
    const write = { path: fileOf(run, "more"), content: cron("every: 1h") };
    run.api.script([call("cron_add", tea), call("write", write)]);
    await run.fire("job", HOUR);
    expect(run.api.results().map(({ failed }) => failed)).toEqual([true, true]);
    expect(toolsIn(run.api.requests[0]).filter((name) => name.startsWith("cron"))).toEqual([]);
    expect(run.api.said(0)).toContain("user: /admin grant telegram:22");

    await run.last().toBe("ok");
    await run.use("write", write);
    expect(readFileSync(write.path, "utf8")).toBe(write.content);
  });

  test("has its creator's role as it is at the time", async () => {
    const run = await withJobs({ args: ["--yes"] });
    await run.ask("/admin grant telegram:33");
    await run.use("cron_add", { name: "a", every: "1h", prompt: "Go" }, { user: "33" });
    const write = { path: fileOf(run, "a"), content: cron("every: 1h") };
    expect(await run.use("write", write, { user: "33" })).toContain("outside the working folder");
    await run.ask("/admin revoke telegram:33");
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
    expect(await run.ask("/crons")).toMatch(/next: its time has passed\n {2}last: .*failed/);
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
    await run.pass(DAY);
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
  test.each([
    [{ schedule: "* * * * *" }, "5 minutes apart"],
    [{ timezone: "Mars/Base" }, "not a time zone"],
    [{ agent: "pickel" }, "pickle"],
    [{ at: "2030-01-01 09:00" }, "That time has passed"],
    [{ every: "2h", at: "in 1h" }, "exactly one of"],
    [{ prompt: " " }, "no prompt"],
  ])("refuse %j, and leave the file as it is", async (changes, cause) => {
    const run = await withJobs({ files: hourly() });
    expect(await run.use("cron_update", { id: "job", ...changes })).toContain(cause);
    expect(readFileSync(fileOf(run, "job"), "utf8")).toBe(hourly()["crons/job/CRON.md"]);
  });

  test("change one kind of timing for another, and keep a person's comments and files", async () => {
    const run = await withJobs({ files: { ...hourly("# Mine"), "crons/job/data.txt": "x" } });
    const timing = { schedule: "0 9 * * 1", timezone: "Asia/Tokyo" };
    expect(await run.use("cron_update", { id: "job", ...timing })).toBe(
      "Saved job. At 09:00, on Monday (Asia/Tokyo). Next run: 2031-01-06 09:00 Asia/Tokyo.",
    );
    expect(readFileSync(fileOf(run, "job"), "utf8")).toContain("# Mine");
    await run.use("cron_update", { id: "job", enabled: false });
    await run.pass(7 * DAY);
    expect(run.runsOf("job")).toEqual([]);
    await run.use("cron_remove", { id: "job" });
    expect(existsSync(join(run.workspace, "crons/job/data.txt"))).toBe(true);
  });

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

test("the prompt lists the jobs, and holds still until the session is compacted", async () => {
  const run = await withJobs({ files: hourly() });
  await run.use("cron_add", tea);
  await run.ask("Hello");
  expect(run.api.system()).toContain("- job: job. Every 1h");
  expect(run.api.system()).toBe(run.api.system(0));
  await run.ask("word ".repeat(800));
  await run.ask("/compact");
  await run.ask("Hello");
  expect(run.api.system()).toContain("- tea: Tea.");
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
  const beat = (text) => ({ "agents/pickle/HEARTBEAT.md": text });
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

  test("with nothing on its list costs nothing", async () => {
    const run = await withJobs({
      files: beat(cron("active_hours: 0-24", "# Checks\n<!-- none -->\n- [ ]")),
    });
    await run.pass(HOUR);
    expect(await run.ask("/crons")).toContain("next: off");
    expect(run.api.requests).toEqual([]);
  });
});

describe("the run log", () => {
  const entry = (id) => ({ id: `${id}`, time: "", status: "ok", text: "", definition: "" });

  test("keeps the latest runs, each once, and outlives a torn line", () => {
    const runs = runLog(folder({ "a.jsonl": '{"version":1,"id":"to' }));
    for (let id = 0; id < 220; id++) for (const _ of [1, 2]) runs.record("a", entry(id));
    expect(runs.of("a").map(({ id }) => Number(id))).toEqual([...Array(220).keys()].slice(101));
  });

  test("of a newer version is refused", () => {
    const runs = runLog(folder({ "a.jsonl": '{"version":2}\n' }));
    expect(() => runs.record("a", entry(1))).toThrow("newer Brine");
  });

  test("and a job, as version 1 stored them, still open", async () => {
    const workspace = folder();
    const fixture = join(import.meta.dirname, "fixtures/cron-v1");
    cpSync(join(fixture, "CRON.md"), join(workspace, "crons/news/CRON.md"));
    cpSync(join(fixture, "runs.jsonl"), join(workspace, ".state/crons/news.jsonl"));
    const { stdout, stderr } = await chat(["/crons news"], { workspace });
    expect(stderr).not.toContain("Warning");
    expect(stdout).toMatch(
      /At 09:00.*Berlin.*telegram:22.*2031-01-03 09:00 Europe\/Berlin, All quiet/s,
    );
  });
});
