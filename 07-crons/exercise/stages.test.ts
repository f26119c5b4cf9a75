import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { userMessage } from "../src/core/messages.ts";
import { TERMINAL } from "../src/core/sender.ts";
import { crons } from "../src/features/crons/index.ts";
import { nextOf } from "../src/features/crons/timing.ts";
import { sqliteStore } from "../src/server/store.ts";
import { folder, put } from "../test/support/files.ts";

/** Times are in UTC, on 1 January 2031 unless they start with a day: "09:00", "08T09:00". */
const iso = (time) => `2031-01-${time.includes("T") ? time : `01T${time}`}:00Z`;
const HOURLY = { every: "1h" };
const defaultChat = { platform: "telegram", chat: "home" };

/** A workspace with these cron jobs, by id. `jobs` collects the runs that the inbox stores. */
function withCronJobs(cronJobs, { runsEnd = true } = {}) {
  onTestFinished(() => vi.useRealTimers());
  const workspace = folder();
  function write(id, { prompt = "Make tea.", ...keys }) {
    put(workspace, { [`crons/${id}/CRON.md`]: `---\n${JSON.stringify(keys)}\n---\n${prompt}` });
  }
  for (const [id, keys] of Object.entries(cronJobs)) write(id, keys);
  const state = sqliteStore();
  const queue = state.queue("inbox");
  const jobs = [];
  async function add(job, most) {
    const result = await queue.add(job, most);
    if (result === "stored") jobs.push(job);
    if (runsEnd) await queue.finish(job);
    return result;
  }
  const inbox = { add };
  /** Each tick is the first of a new server, so only what is in `state` is remembered. */
  const feature = () => crons({ workspace, inbox, state, defaultChat });

  /** Ticks at each of the times, and returns those at which a run was added. */
  async function runsAt(...times) {
    const runs = [];
    for (const time of times) {
      vi.setSystemTime(iso(time));
      const before = jobs.length;
      await feature().tick();
      runs.push(...jobs.slice(before).map(() => time));
    }
    return runs;
  }
  return { workspace, write, state, queue, inbox, jobs, feature, runsAt };
}

describe("The next due time", () => {
  function next(timing, after) {
    const due = nextOf(timing)(Date.parse(iso(after)));
    return due && new Date(due).toISOString().replace(".000", "");
  }

  test("`every` keeps to whole steps from its start", () => {
    const timing = { every: "30m", since: iso("08:10") };
    expect(next(timing, "09:00"), "after 09:00").toBe(iso("09:10"));
    expect(next(timing, "09:10"), "after 09:10").toBe(iso("09:40"));
    expect(next({ every: "1h" }, "09:20"), "with no since").toBe(iso("10:00"));
  });

  test("a pattern is read in its time zone", () => {
    const timing = { schedule: "0 9 * * *", timezone: "Asia/Tokyo" };
    expect(next(timing, "12:00"), "09:00 in Tokyo").toBe(iso("02T00:00"));
    expect(next(timing, "02T00:00"), "the one after it").toBe(iso("03T00:00"));
  });

  test("`at` is due once", () => {
    const timing = { at: "2031-01-01 09:30", timezone: "Europe/Berlin" };
    expect(next(timing, "08:00"), "09:30 in Berlin").toBe(iso("08:30"));
    expect(next(timing, "08:30"), "the one after it").toBeUndefined();
    expect(next({ at: iso("08:30") }, "08:00"), "an ISO time").toBe(iso("08:30"));
  });

  test("a timing that is missing, doubled or of the wrong kind is refused", () => {
    for (const timing of [{}, { every: "1h", schedule: "0 9 * * *" }, { at: "0 9 * * *" }]) {
      expect(() => nextOf(timing), JSON.stringify(timing)).toThrow();
    }
  });

  test("due times may be five minutes apart, and no less", () => {
    for (const timing of [{ every: "4m" }, { schedule: "0,30,31 9 * * *" }]) {
      expect(() => nextOf(timing), JSON.stringify(timing)).toThrow();
    }
    expect(next({ every: "5m" }, "09:00")).toBe(iso("09:05"));
    expect(next({ schedule: "*/5 * * * *" }, "09:00")).toBe(iso("09:05"));
  });
});

describe("A run joins the inbox", () => {
  test("each due time starts one run, at the first tick that is not before it", async () => {
    const { runsAt } = withCronJobs({ tea: HOURLY });
    const runs = await runsAt("08:30", "08:59", "09:00", "09:01", "10:02", "10:03");
    expect(runs, "the runs of an hourly job").toEqual(["09:00", "10:02"]);
  });

  test("a run has the cron job's prompt, and each cron job its own lane and cursor", async () => {
    const { runsAt, jobs } = withCronJobs({ news: { ...HOURLY, prompt: "Read." }, tea: HOURLY });
    await runsAt("08:30", "09:00");
    const run = (lane, text) => ({
      lane,
      data: { from: { conversation: lane }, message: userMessage(text) },
    });
    expect(jobs).toMatchObject([run("cron:news", "Read."), run("cron:tea", "Make tea.")]);
  });

  test("a cron job counts from `since`, though no server saw it then", async () => {
    const { runsAt } = withCronJobs({ tea: { ...HOURLY, since: iso("08:10") } });
    expect(await runsAt("09:20", "09:30"), "the runs").toEqual(["09:20"]);
  });

  test("a reminder runs once, even if it is first seen late", async () => {
    const { runsAt } = withCronJobs({ tea: { at: iso("09:00") } });
    expect(await runsAt("11:00", "11:01", "02T11:00"), "the runs").toEqual(["11:00"]);
  });
});

describe("One catch-up run", () => {
  test("a week's missed times come to one run, and then the schedule goes on", async () => {
    const { runsAt } = withCronJobs({ tea: HOURLY });
    const runs = await runsAt("08:30", "08T12:10", "08T12:11", "08T12:59", "08T13:00");
    expect(runs, "the runs of an hourly job").toEqual(["08T12:10", "08T13:00"]);
  });

  test.each([
    ["is not enabled", { enabled: false }],
    ["has no prompt", { prompt: "" }],
  ])("times that pass while a cron job %s are skipped for good", async (_, keys) => {
    const { runsAt, write } = withCronJobs({ tea: { ...HOURLY, ...keys } });
    expect(await runsAt("08:30", "09:00", "10:00"), "the runs meanwhile").toEqual([]);
    write("tea", HOURLY);
    expect(await runsAt("10:30", "11:00"), "the runs afterwards").toEqual(["11:00"]);
  });

  test("a reminder that is not enabled runs once it is", async () => {
    const { runsAt, write } = withCronJobs({ tea: { at: iso("09:00"), enabled: false } });
    expect(await runsAt("08:30", "09:30"), "the runs meanwhile").toEqual([]);
    write("tea", { at: iso("09:00") });
    expect(await runsAt("10:00"), "the runs afterwards").toEqual(["10:00"]);
  });

  test.each([
    ["schedule", "0 20 * * *", "0 12 * * *"],
    ["every", "1d", "12h"],
  ])("a new `%s` is not caught up from before the edit", async (key, before, after) => {
    const { runsAt, write } = withCronJobs({ tea: { [key]: before, timezone: "UTC" } });
    await runsAt("08:30");
    write("tea", { [key]: after, timezone: "UTC" });
    expect(await runsAt("15:00", "02T12:00"), "the runs").toEqual(["02T12:00"]);
  });
});

describe("Once, through a crash", () => {
  test.each([
    ["the cursor", "state", "set"],
    ["the run", "inbox", "add"],
  ])("if the server dies as it stores %s, there is one run", async (_, part, method) => {
    const server = withCronJobs({ tea: HOURLY });
    await server.runsAt("08:30");
    const dying = vi.spyOn(server[part], method).mockRejectedValue(new Error("Killed."));
    await server.runsAt("09:00").catch(() => {});
    dying.mockRestore();
    await server.runsAt("09:01", "09:02");
    expect(server.jobs.length, "runs for 09:00").toBe(1);
  });

  test("behind a run that does not end, one more waits, and the rest are skipped", async () => {
    const { runsAt, queue, jobs } = withCronJobs({ tea: HOURLY }, { runsEnd: false });
    expect(await runsAt("08:30", "09:00", "10:00", "11:00")).toEqual(["09:00", "10:00"]);
    await queue.finish(jobs[0]);
    expect(await runsAt("11:30", "12:00"), "the runs once the first ends").toEqual(["12:00"]);
  });
});

describe("Jobs make no jobs", () => {
  async function runOf(keys) {
    const { runsAt, jobs, feature } = withCronJobs({ tea: { at: iso("09:00"), ...keys } });
    await runsAt("09:00");
    return { from: jobs[0].data.from, tools: feature().tools };
  }

  test("a run comes from the cron job's maker, and says where its result goes", async () => {
    const to = { platform: "discord", chat: "7" };
    const { from } = await runOf({ created_by: "telegram:22:b", deliver_to: to });
    expect(from).toMatchObject({ platform: "telegram", user: "22:b" });
    expect(from.schedule, "schedule").toEqual({ job: "tea", to });
  });

  test("with no maker, it comes from the terminal and goes to the default chat", async () => {
    const { from } = await runOf({});
    expect(from).toMatchObject({ platform: "cli", user: "cli-user" });
    expect(from.schedule, "schedule").toEqual({ job: "tea", to: defaultChat });
  });

  test("a person is offered the cron tools, and a run is not", async () => {
    const { from, tools } = await runOf({});
    const offered = (sender) => tools.filter((it) => it.offeredTo({}, sender)).map((it) => it.name);
    expect(offered(TERMINAL), "a person's tools").toEqual(["cron_add", "cron_remove"]);
    expect(offered({ ...from, role: "owner" }), "a run's tools").toEqual([]);
  });
});

describe("What is sent", () => {
  /** Answers a run of a cron job at 09:00. */
  function answering(keys = HOURLY, from = { ...TERMINAL, schedule: { job: "tea" } }) {
    const { feature, workspace } = withCronJobs({ tea: keys });
    vi.setSystemTime(iso("09:00"));
    const job = { data: { from, message: userMessage("Make tea.") } };
    return {
      output: (text, failed = false) => feature().output({ job, text, failed }),
      isKept: () => existsSync(join(workspace, "crons/tea/CRON.md")),
    };
  }

  test("an answer to a person is not changed", async () => {
    const { output } = answering(HOURLY, TERMINAL);
    expect(await output("HEARTBEAT_OK")).toBe("HEARTBEAT_OK");
    expect(await output("No model.", true)).toBe("No model.");
  });

  test("a run is silent only if its last paragraph is the word alone", async () => {
    const { output } = answering();
    expect(await output("HEARTBEAT_OK")).toBe("");
    expect(await output("Let me check.\n\nHEARTBEAT_OK")).toBe("");
    for (const text of ["The fern is dry.", "The fern is dry, so it is not HEARTBEAT_OK"]) {
      expect(await output(text)).toBe(text);
    }
  });

  test("a reminder that fails sends its words with the error, and is kept", async () => {
    const { output, isKept } = answering({ at: iso("08:59") });
    const text = await output("No model.", true);
    expect(text).toContain("Make tea.");
    expect(text).toContain("No model.");
    expect(isKept(), "whether the file is kept").toBe(true);
  });

  test("a reminder that has run is removed, and a second try does no harm", async () => {
    const { output, isKept } = answering({ at: iso("08:59") });
    expect([await output("Tea!"), await output("Tea!")]).toEqual(["Tea!", "Tea!"]);
    expect(isKept(), "whether the file is kept").toBe(false);
  });

  test("a cron job that will be due again is kept", async () => {
    for (const keys of [HOURLY, { at: iso("15:00") }]) {
      const { output, isKept } = answering(keys);
      await output("Tea!");
      expect(isKept(), `whether ${JSON.stringify(keys)} is kept`).toBe(true);
    }
  });
});
