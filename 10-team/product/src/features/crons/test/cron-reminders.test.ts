// A reminder's words arrive on time, whatever the state of the model.

import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat, eventually, piped } from "../../../../test/support/brine.ts";
import { heldReply, OWNER, USER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { beat, fileOf, hourly, tea } from "./crons-helpers.ts";
import { cron, DAY, HOUR, MINUTE, withJobs } from "./jobs.ts";

const OVERLOADED = { status: 529, type: "overloaded_error", message: "Overloaded" };
const PILLS = "Remind me to take the pills.";
const pills = (more = "") => ({
  "crons/job/CRON.md": cron(`at: 2031-01-02T13:00Z\n${more}`, PILLS),
});
const statuses = (run, id = "job") => run.runsOf(id).map(({ status }) => status);
const saying = (run, words, to = OWNER) =>
  run.fake.texts(to).filter((text) => text.includes(words));

describe("a reminder", () => {
  test("is sent as it is with no call to the model, and is known to a follow-up", async () => {
    const run = await withJobs();
    const message = "/clear {{workspace}} ${HOME}\n---\nCall the dentist";
    await run.use("cron_add", { name: "Dentist", at: "in 10m", message }, { user: USER });
    expect(await run.ask("/crons", { user: USER })).toContain("(reminder)");
    const calls = run.api.requests.length;
    expect((await run.fire("dentist", 10 * MINUTE)).status).toBe("ok");
    await run.last(USER).toMatch(/^\/clear \{\{workspace\}\} \$\{HOME\}.*Call the dentist$/s);
    expect(run.api.requests).toHaveLength(calls);
    await eventually(() => existsSync(fileOf(run, "dentist"))).toBe(false);

    await run.ask("Again in an hour", { user: USER });
    expect(run.api.said().join()).toMatch(/<sent-to-this-chat job="dentist".*Call the dentist/s);
  });

  test("that was missed comes once, and says when it was last due", async () => {
    const keys = "schedule: 0 9 * * *\ntimezone: UTC\nReminder: yes";
    let run = await withJobs({ files: { "crons/job/CRON.md": cron(keys, "Pills!") } });
    await run.pass(MINUTE);
    await run.stop();
    run.clock.advance(40 * DAY);
    run = await run.restart();
    await run.pass(MINUTE);
    expect(saying(run, "Pills!")).toEqual(["Pills!\n\n(This was due at 2031-02-11 09:00 UTC.)"]);
  });

  test("waits until there is a chat to send it to", async () => {
    const run = await withJobs({ files: pills("reminder: true") });
    await run.stop();
    put(run.workspace, { "config.runtime.yaml": "" });
    const next = await run.restart();
    next.clock.advance(2 * HOUR);
    await next.clock.eventually(() => statuses(next)).toEqual(["waiting"]);
    await next.ask("/help");
    await next.clock
      .eventually(() => saying(next, PILLS))
      .toEqual([expect.stringContaining("due")]);
  });

  test("and a job for the model can be turned into each other, but not be both", async () => {
    const run = await withJobs({ files: hourly() });
    const text = () => readFileSync(fileOf(run, "job"), "utf8");
    expect(await run.use("cron_add", { ...tea, message: "Tea" })).toContain("not both");
    expect(await run.use("cron_add", { name: "a", every: "1h" })).toContain("Give message");
    await run.use("cron_update", { id: "job", message: "Stretch." });
    await run.use("cron_update", { id: "job", every: "2h" });
    expect(text()).toMatch(/reminder: true.*Stretch/s);
    await run.use("cron_update", { id: "job", prompt: "Check." });
    expect(text()).not.toMatch(/reminder|Stretch/);
  });
});

describe("a job that cannot run", () => {
  test("sends its words once, and is tried again across a restart", async () => {
    let run = await withJobs({ files: pills() });
    run.api.otherwise = OVERLOADED;
    await run.fire("job", HOUR);
    await run.last().toMatch(/failed\..*overloaded.*tried again.*take the pills/is);
    expect(await run.ask("/crons")).toContain("to try again");
    await run.pass(MINUTE);
    await eventually(() => statuses(run)).toEqual(["failed", "failed"]);

    run = await run.restart();
    run.api.otherwise = "Time for the pills.";
    await run.pass(MINUTE);
    expect(run.api.requests).toHaveLength(2);
    await run.pass(4 * MINUTE);
    await run.last().toBe("Time for the pills.");
    expect(saying(run, PILLS)).toHaveLength(1);
    expect(existsSync(fileOf(run, "job"))).toBe(false);
  });

  test("does not repeat a call that it had made", async () => {
    const run = await withJobs({ files: pills(), args: ["--yes"] });
    const command = "echo once >> ran";
    // As a model does, it makes the call unless it sees that it has.
    const model =
      (then) =>
      ({ messages }) =>
        messages.length === 1 ? [call("bash", { command })] : then;
    run.api.otherwise = model(OVERLOADED);
    await run.fire("job", HOUR);
    run.api.otherwise = model("Done.");
    await run.pass(MINUTE);
    await run.last().toBe("Done.");
    expect(readFileSync(join(run.workspace, "files/ran"), "utf8")).toBe("once\n");
  });

  test("for lack of budget tells a plain user its words, and runs the next day", async () => {
    const run = await withJobs({ config: { budget: { daily_tokens: 1 } } });
    put(run.workspace, pills(`created_by: test:22\ndeliver_to: {platform: test, chat: 22}`));
    await run.ask("Spend it");
    await run.fire("job", HOUR);
    await run.last(USER).toMatch(/spending limit.*take the pills/s);
    expect(saying(run, "daily_tokens", USER)).toEqual([]);
    await run.pass(DAY);
    await run.last(USER).toBe("ok");
  });

  test("for lack of a key sends its words, and runs when it has one", async () => {
    const agent = (keys) => ({ "agents/other/AGENT.md": cron(keys, "You help.") });
    const files = { ...pills("agent: other"), ...agent("llm: {provider: openai, model: gpt-5}") };
    const run = await withJobs({ files });
    await run.fire("job", HOUR);
    await run.last().toMatch(/no API key.*take the pills/s);
    put(run.workspace, agent("name: Other"));
    await run.pass(MINUTE);
    await run.last().toBe("ok");
    expect(run.api.said().filter((line) => line.includes(PILLS))).toHaveLength(1);
  });

  test("sends its words after a minute if the call hangs, and not again when it fails", async () => {
    const run = await withJobs({ files: pills() });
    const hanging = heldReply(OVERLOADED);
    run.api.script(hanging);
    await run.pass(HOUR);
    await eventually(() => run.api.requests).toHaveLength(1);
    await run.pass(MINUTE);
    await run.last().toMatch(/is late\. The model has not answered.*take the pills/s);
    hanging.release();
    await run.clock.eventually(() => statuses(run), 5000).toEqual(["late", "failed", "ok"]);
    await run.last().toBe("ok");
    expect(saying(run, PILLS)).toHaveLength(1);
  });

  test("sends its words after a minute if the call is being retried", async () => {
    const run = await withJobs({ files: pills() });
    await run.stop();
    const { workspace, clock, api } = run;
    api.script([call("ls", {})], { ...OVERLOADED, headers: { "retry-after": "240" } }, "Done.");
    // `withJobs` turns retries off.
    const server = piped({ ...clock, workspace, args: ["server"], env: api.env });
    clock.advance(HOUR);
    await clock.eventually(() => run.fake.texts(OWNER).at(-1), 5000).toBe("Done.");
    expect(saying(run, PILLS)).toEqual([expect.stringMatching(/is late.*529: Overloaded/)]);
    server.host.emit("SIGTERM");
    await clock.eventually(() => server.stderr).toContain("Stopped.");
  });

  test("is given up after more than a day, and says so", async () => {
    const run = await withJobs({ files: pills() });
    run.api.otherwise = OVERLOADED;
    await run.fire("job", HOUR);
    for (let tries = 2; tries <= 11; tries++) {
      run.clock.advance(Date.parse(run.runsOf("job").at(-1).retry_at) - run.clock.now());
      await run.clock.eventually(() => statuses(run), 100).toHaveLength(tries);
    }
    await run.last().toMatch(/after 11 tries.*\/crons run job$/);
    expect(run.clock.now() - Date.parse("2031-01-02T13:00Z")).toBeGreaterThan(DAY);
    expect([saying(run, PILLS).length, saying(run, "paused").length]).toEqual([1, 0]);
  });

  test.each([
    ["the model declines", { content: [], stop: "refusal" }, {}],
    ["it has made too many calls", [call("ls", {})], { limits: { model_calls: 1 } }],
  ])("is not tried again if %s", async (_, reply, config) => {
    const run = await withJobs({ files: pills(), config });
    run.api.script(reply);
    await run.fire("job", HOUR);
    await run.last().toMatch(/\/crons run job.*take the pills/s);
    await run.pass(HOUR);
    expect(statuses(run)).toEqual(["failed"]);
  });

  test("is not tried again once its next run has begun, or it is turned off", async () => {
    const run = await withJobs({ files: hourly() });
    run.api.script(OVERLOADED, "Fine.", OVERLOADED);
    await run.pass(MINUTE);
    for (let hour = 0; hour < 3; hour++) await run.fire("job", HOUR);
    await run.use("cron_update", { id: "job", enabled: false });
    await run.pass(HOUR);
    expect(statuses(run)).toEqual(["failed", "ok", "failed"]);
  });
});

test("a paused job is tried less often, reminds the owner, and resumes by itself", async () => {
  const id = "heartbeat:pickle";
  const run = await withJobs({ files: beat(cron("active_hours: 0-24", "Check the disk.")) });
  run.api.otherwise = OVERLOADED;
  await run.pass(MINUTE);
  for (let runs = 0; runs < 5; runs++) await run.fire(id, 30 * MINUTE);
  for (const hours of [1, 2, 4, 8, 16]) {
    const before = run.api.requests.length;
    await run.pass(hours * HOUR - 30 * MINUTE);
    expect(run.api.requests).toHaveLength(before);
    await run.fire(id, HOUR);
  }
  await eventually(() => saying(run, "is paused")).toHaveLength(2);
  run.api.otherwise = "HEARTBEAT_OK";
  await run.fire(id, DAY);
  expect((await run.fire(id, 30 * MINUTE)).status).toBe("silent");
});

test("a reminder and a run log, as version 2 stored them, still open", async () => {
  const workspace = folder();
  const fixture = join(FIXTURES, "cron-v2");
  cpSync(join(fixture, "CRON.md"), join(workspace, "crons/dentist/CRON.md"));
  cpSync(join(fixture, "runs.jsonl"), join(workspace, ".state/crons/dentist.jsonl"));
  const { stdout, stderr } = await chat(["/crons dentist"], { workspace });
  expect(stderr).not.toContain("Warning");
  expect(stdout).toMatch(/Reminder +Dentist.*Call the dentist/s);
  expect(stdout.match(/(?<=^Ran .*Berlin, )\w+/gm)).toEqual([
    "stopped",
    "refused",
    "skipped",
    "failed",
  ]);
});
