// A job's time is in the zone that its creator had when it was written, and stays there.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { USER } from "../../../../test/support/chats.ts";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { localTime } from "../../../lib/text.ts";
import { beat, fileOf } from "./crons-helpers.ts";
import { cron, HOUR, MINUTE, withJobs } from "./jobs.ts";

// No machine that runs the tests is likely to be in either zone.
const [NEPAL, CHATHAM] = ["Asia/Kathmandu", "Pacific/Chatham"];
const atNine = cron("schedule: 0 9 * * *\nreminder: true", "Nine.");
const nextOf = async (run, id) => /Next +(\S+ \d\d:\d\d)/.exec(await run.ask(`/crons ${id}`))[1];

/** The next 09:00 on this machine's clock, as it reads in another zone. */
function machinesNine(now, zone) {
  const nine = new Date(now);
  nine.setHours(9, 0, 0, 0);
  if (nine <= now) nine.setDate(nine.getDate() + 1);
  return localTime(nine, zone);
}

test("a person's job is in their own zone, and fires then", async () => {
  const files = { "config.runtime.yaml": `timezones: { "test:${USER}": ${NEPAL} }` };
  const run = await withJobs({ config: { timezone: CHATHAM }, files });
  const input = { name: "Tea", at: "2031-01-02 18:45", message: "Tea." };
  expect(await run.use("cron_add", input, { user: USER })).toContain(`18:45 ${NEPAL}`);
  expect(await run.ask("/crons")).toContain(`next: 2031-01-03 02:45 ${CHATHAM}`);
  await run.pass(HOUR - MINUTE);
  expect(run.runsOf("tea")).toEqual([]);
  await run.fire("tea", MINUTE);
  await run.last(USER).toBe("Tea.");
});

test.each([
  ["this server", () => {}],
  [
    "a server that recorded no zones",
    (run) => rmSync(join(run.workspace, ".state/cron-zones.jsonl")),
  ],
])("setting a zone moves no job that %s has scheduled", async (_which, prepare) => {
  let run = await withJobs({ files: { "crons/written/CRON.md": atNine } });
  await run.use("cron_add", { name: "asked", schedule: "0 9 * * *", message: "Nine." });
  await run.pass(0);
  await run.stop();
  prepare(run);
  run = await run.restart({ config: { timezone: NEPAL } });
  put(run.workspace, { "crons/new/CRON.md": atNine });
  await run.pass(0);

  const before = machinesNine(run.clock.now(), NEPAL);
  expect(await nextOf(run, "written")).toBe(before);
  expect(await nextOf(run, "asked")).toBe(before);
  expect(await nextOf(run, "new")).toBe("2031-01-03 09:00");
  expect(await run.ask("/crons written")).toMatch(/When .*\(UTC/);

  run = await run.restart({ config: { timezone: CHATHAM } });
  expect(await nextOf(run, "new")).toBe("2031-01-03 17:00");
  await run.use("cron_update", { id: "new", enabled: true });
  expect(await nextOf(run, "new")).toBe("2031-01-03 17:00");
  const { time } = await run.fire("new", 15 * HOUR + 15 * MINUTE);
  expect(localTime(time, NEPAL)).toBe("2031-01-03 09:00");
  await run.last().toBe("Nine.");
});

test("a job from before zones were recorded keeps its time, also if it was turned off since", async () => {
  let run = await withJobs({ files: { "crons/a/CRON.md": atNine } });
  await run.pass(0);
  await run.stop();
  rmSync(join(run.workspace, ".state/cron-zones.jsonl"));
  put(run.workspace, { "crons/a/CRON.md": atNine.replace("reminder", "enabled: false\nreminder") });
  run = await run.restart({ config: { timezone: NEPAL } });
  await run.pass(0);
  put(run.workspace, { "crons/a/CRON.md": atNine });
  expect(await nextOf(run, "a")).toBe(machinesNine(run.clock.now(), NEPAL));
});

test("a new time is read in the zone that its writer has now", async () => {
  let run = await withJobs({ config: { timezone: NEPAL }, files: { "crons/a/CRON.md": atNine } });
  await run.use("cron_add", { name: "b", at: "2031-02-01 09:00", message: "Nine." });
  await run.use("cron_add", { name: "c", schedule: "0 9 * * *", message: "Nine." });
  await run.pass(0);
  run = await run.restart({ config: { timezone: CHATHAM } });
  put(run.workspace, { "crons/a/CRON.md": atNine.replace("0 9", "0 10") });
  await run.use("cron_update", { id: "b", at: "2031-02-01 10:00" });
  await run.use("cron_update", { id: "c", schedule: "0 10 * * *" });
  expect(await nextOf(run, "a")).toBe("2031-01-03 10:00");
  expect(await nextOf(run, "b")).toBe("2031-02-01 10:00");
  expect(readFileSync(fileOf(run, "c"), "utf8")).toContain(`timezone: "${NEPAL}"`);
});

test("the heartbeat's usual hours follow the owner, and hours of their own choosing stay", async () => {
  let run = await withJobs({ files: beat("- Is it up?") });
  await run.pass(0);
  run = await run.restart({ config: { timezone: CHATHAM } });
  // It is 01:45 there.
  expect(await nextOf(run, "heartbeat:pickle")).toBe("2031-01-03 09:15");
  put(run.workspace, beat("---\nactive_hours: 10-22\n---\n- Is it up?"));
  await run.pass(0);
  run = await run.restart({ config: { timezone: NEPAL } });
  expect(await nextOf(run, "heartbeat:pickle")).toBe("2031-01-03 02:15");
});

test("the zones that were stored at version 1 are read, also with no server", async () => {
  const workspace = folder({
    "config.user.yaml": `timezone: ${CHATHAM}`,
    ".state/cron-zones.jsonl": readFileSync(join(FIXTURES, "cron-zones-v1.jsonl")),
    "crons/news/CRON.md": atNine,
    "crons/old/CRON.md": atNine,
  });
  const { stdout } = await chat(["/crons"], { workspace });
  expect(stdout).toMatch(/news: .*\(Asia\/Kathmandu\)/);
  expect(stdout).toMatch(/old: .*\(UTC/);
});
