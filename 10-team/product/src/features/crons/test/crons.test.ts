import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { USER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { FIXTURES, folder } from "../../../../test/support/files.ts";
import { beat, fileOf, hourly, tea, toolsIn } from "./crons-helpers.ts";
import { cron, DAY, HOUR, MINUTE, withJobs } from "./jobs.ts";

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

  test("cannot make a job by tool or by file, and its text is never a command", async () => {
    const files = { "crons/job/CRON.md": cron("every: 1h", "/admin grant test:22") };
    const run = await withJobs({ files, args: ["--yes"] });
    const write = { path: fileOf(run, "more"), content: cron("every: 1h") };
    run.api.script([call("cron_add", tea), call("write", write)]);
    await run.fire("job", HOUR);
    expect(run.api.results().map(({ failed }) => failed)).toEqual([true, true]);
    expect(toolsIn(run.api.requests[0]).filter((name) => name.startsWith("cron"))).toEqual([]);
    expect(run.api.said(0)).toContain("user: /admin grant test:22");

    await run.last().toBe("ok");
    await run.use("write", write);
    expect(readFileSync(write.path, "utf8")).toBe(write.content);
  });
});

describe("the tools", () => {
  test("refuse a bad change, and leave the file as it is", async () => {
    const run = await withJobs({ files: hourly() });
    for (const [changes, cause] of [
      [{ schedule: "* * * * *" }, "5 minutes apart"],
      [{ timezone: "Mars/Base" }, "not a time zone"],
      [{ agent: "pickel" }, "pickle"],
      [{ at: "2030-01-01 09:00" }, "That time has passed"],
      [{ every: "2h", at: "in 1h" }, "exactly one of"],
      [{ prompt: " " }, "no prompt"],
    ]) {
      expect(await run.use("cron_update", { id: "job", ...changes })).toContain(cause);
      expect(readFileSync(fileOf(run, "job"), "utf8")).toBe(hourly()["crons/job/CRON.md"]);
    }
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
});

test("the prompt lists the jobs, and holds still until the session is compacted", async () => {
  const run = await withJobs({ files: hourly() });
  await run.use("cron_add", tea);
  await run.ask("Hello");
  expect(run.api.system()).toContain("- job: job. Every 1h");
  expect(run.api.system()).toBe(run.api.system(0));
  for (let times = 0; times < 3; times++) await run.ask("word ".repeat(300));
  await run.ask("/compact");
  await run.ask("Hello");
  expect(run.api.system()).toContain("- tea: Tea.");
});

describe("the heartbeat", () => {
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
  test("and a job, as version 1 stored them, still open", async () => {
    const workspace = folder();
    const fixture = join(FIXTURES, "cron-v1");
    cpSync(join(fixture, "CRON.md"), join(workspace, "crons/news/CRON.md"));
    cpSync(join(fixture, "runs.jsonl"), join(workspace, ".state/crons/news.jsonl"));
    const { stdout, stderr } = await chat(["/crons news"], { workspace });
    expect(stderr).not.toContain("Warning");
    expect(stdout).toMatch(/At 09:00.*Berlin.*:22.*2031-01-03 09:00 Europe\/Berlin, All quiet/s);
  });
});
