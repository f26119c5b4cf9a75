// After an edit by the API, a tool or hand, a job does what its card says.
// Needs: api

import { cpSync, existsSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply, OWNER, USER } from "../../../../test/support/chats.ts";
import { addDefinition } from "../../../../test/support/definitions.ts";
import { FIXTURES, put } from "../../../../test/support/files.ts";
import { API_ENV, withClients } from "../../api/test/http.ts";
import { beat, fileOf } from "./crons-helpers.ts";
import { cron, DAY, HOUR, MINUTE, withJobs } from "./jobs.ts";

const [LOS_ANGELES, TOKYO] = ["America/Los_Angeles", "Asia/Tokyo"];
const WEEKDAYS = "0 15 * * 1-5";

/** It is noon, UTC, on Thursday 2 January 2031. */
async function scene(options) {
  const config = { timezone: "UTC" };
  return await withCards(await withJobs({ env: API_ENV, config, ...options }));
}

async function withCards(run) {
  const cards = async () => (await run.http("GET /cron-cards")).body;
  const card = async (id) => (await cards()).jobs.find((job) => job.id === id);
  return Object.assign(await withClients(run), { cards, card });
}

const reminder = (id, keys) => ({ [`crons/${id}/CRON.md`]: cron(`${keys}\nreminder: true`, id) });

test("a one-off that is edited into a weekday job stays", async () => {
  const run = await scene({
    files: {
      ...reminder("api", "at: 2031-01-02 14:00\none_off: true"),
      ...reminder("tool", "at: 2031-01-02 14:00\none_off: true"),
      ...reminder("dated", "schedule: 0 14 2 1 *\none_off: true"),
      ...reminder("moved", "schedule: 0 14 2 1 *\none_off: true"),
    },
  });
  const { body } = await run.http("GET /crons/api");
  await run.http("PUT /crons/api", { ...body, schedule: WEEKDAYS });
  await run.use("cron_update", { id: "tool", schedule: WEEKDAYS });
  await run.use("cron_update", { id: "dated", schedule: WEEKDAYS });
  expect(await run.use("cron_update", { id: "moved", schedule: "0 15 2 1 *" })).toContain(", once");
  await run.use("cron_add", { name: "hand", at: "in 2h", one_off: true, message: "hand" });
  const written = readFileSync(fileOf(run, "hand"), "utf8");
  put(run.workspace, { "crons/hand/CRON.md": written.replace(/^at:.*/m, `schedule: ${WEEKDAYS}`) });
  await run.pass(0);
  await run.pass(3 * HOUR);

  const shown = ({ id, last, next }) => [id, last?.status, next?.time];
  await eventually(async () => (await run.cards()).jobs.map(shown)).toEqual(
    ["api", "dated", "hand", "tool"].map((id) => [id, "ok", "2031-01-03T15:00:00.000Z"]),
  );
  expect((await run.cards()).finished.map(({ id }) => id)).toEqual(["moved"]);
});

test("a one-off does not fire because it is turned on late, or given another zone", async () => {
  const off = "at: 2031-01-02 13:00\nenabled: false";
  const ahead = (zone) => `at: 2031-01-02 09:00\ntimezone: ${zone}`;
  const ways = ["api", "tool", "hand", "card"];
  const files = ways.map((way) => ({
    ...reminder(way, off),
    ...reminder(`z${way}`, ahead(LOS_ANGELES)),
  }));
  const run = await scene({ files: Object.assign({}, ...files) });
  await run.pass(0);
  await run.pass(2 * HOUR);

  const { body } = await run.http("PUT /crons/api", { name: "api", enabled: true });
  expect(body).toMatchObject({ enabled: true, next_at: null });
  expect(await run.use("cron_update", { id: "tool", enabled: true })).toContain("time has passed");
  await run.http("PUT /cron-cards/card", { enabled: true });
  put(run.workspace, {
    ...reminder("hand", "at: 2031-01-02 13:00"),
    ...reminder("zhand", ahead(TOKYO)),
  });
  const refused = await run.http("PUT /crons/zapi", { name: "zapi", timezone: TOKYO });
  expect(refused.body.detail).toMatchObject([{ loc: ["body", "timezone"] }]);
  expect(await run.use("cron_update", { id: "ztool", timezone: TOKYO })).toContain("In that zone");
  await run.pass(MINUTE);
  const sent = async () => (await run.cards()).finished.map(({ id }) => id).sort();
  expect(await sent()).toEqual([]);

  await run.pass(3 * HOUR);
  await eventually(sent).toEqual(["zapi", "zcard", "ztool"]);
});

test("with the server down, a one-off is caught up only if it was turned on in time", async () => {
  const keys = "at: 2031-01-02 13:00";
  const both = (more) => ({ ...reminder("early", keys + more), ...reminder("late", keys + more) });
  const first = await scene({ files: both("\nenabled: false") });
  await first.pass(0);
  await first.stop();
  put(first.workspace, both(""));
  for (const [id, time] of Object.entries({ early: "12:30", late: "13:30" })) {
    utimesSync(fileOf(first, id), 0, new Date(`2031-01-02T${time}Z`));
  }
  first.clock.advance(2 * HOUR);
  const run = await first.restart();
  await run.pass(0);
  expect([run.runsOf("early").length, run.runsOf("late").length]).toEqual([1, 0]);
});

test("a new time is read in the zone that the job names, and the next run is an instant", async () => {
  const run = await scene({ files: reminder("a", `at: 2031-02-01 09:00\ntimezone: ${TOKYO}`) });
  const { body } = await run.http("PUT /crons/a", {
    name: "a",
    at: "2031-02-01 10:00",
    timezone: TOKYO,
  });
  expect(body).toMatchObject({ timezone: TOKYO, next_at: "2031-02-01T01:00:00.000Z" });
  expect(await run.card("a")).toMatchObject({ zone: TOKYO, once: { local: "2031-02-01T10:00" } });
});

test("a new job with an old id has no old results, however the old one went", async () => {
  const ids = ["api", "hand", "down", "once"];
  const hourly = (id) => reminder(id, "every: 1h");
  const once = reminder("once", "at: 2031-01-02 13:00");
  const slow = { "crons/slow/CRON.md": cron("every: 1h") };
  let run = await scene({ files: Object.assign({}, ...ids.map(hourly), once, slow) });
  const held = heldReply("Old news.");
  run.api.script(held);
  await run.pass(0);
  await run.pass(HOUR);
  await eventually(() => ids.every((id) => run.runsOf(id).length > 0)).toBe(true);
  await eventually(() => run.api.requests).toHaveLength(1);
  for (const id of ["api", "slow"]) {
    await run.http(`DELETE /crons/${id}`);
    await run.http(`POST /crons/${id}`, { name: id, every: "1d", message: "New" });
  }
  held.release();
  rmSync(fileOf(run, "hand"));
  await run.pass(MINUTE);
  await run.clock.eventually(() => run.runsOf("slow")).not.toEqual([]);
  await run.stop();
  rmSync(fileOf(run, "down"));
  run = await withCards(await run.restart());
  await run.pass(MINUTE);
  for (const id of ids.slice(1)) put(run.workspace, reminder(id, "every: 1d"));

  for (const id of [...ids, "slow"]) {
    expect(run.runsOf(id), id).not.toEqual([]);
    expect((await run.http(`GET /crons/${id}/runs`)).body, id).toEqual([]);
  }
  await run.pass(0);
  await run.pass(DAY);
  expect((await run.http("GET /crons/api/runs")).body).toMatchObject([{ status: "ok" }]);
});

test("a job that is deleted or edited in the middle of a tick does not run as it was", async () => {
  addDefinition({
    start({ outbox, workspace }) {
      const { add } = outbox;
      outbox.add = (job, most) => {
        if (job.id.startsWith("cron:a:")) {
          rmSync(join(workspace, "crons/b"), { recursive: true, force: true });
          put(workspace, { "crons/c/CRON.md": cron("every: 1h\nreminder: true", "c, edited") });
        }
        return add(job, most);
      };
    },
  });
  const files = Object.assign({}, ...["a", "b", "c"].map((id) => reminder(id, "every: 1h")));
  const run = await scene({ files });
  await run.pass(0);
  run.clock.advance(HOUR);
  const reminders = () => run.fake.texts(OWNER).slice(1);
  await run.clock.eventually(() => reminders().join(), 100).toMatch(/\bc\b/);
  expect(reminders()).toEqual(["a", "c, edited"]);
});

test("two taps make one run, and a later tap makes another", async () => {
  const files = { ...reminder("quick", "every: 1w"), "crons/slow/CRON.md": cron("every: 1w") };
  const run = await scene({ files });
  const tap = (id) => run.http(`POST /crons/${id}/run`);
  await Promise.all([tap("quick"), tap("quick")]);
  // The clock moves on by one tick, and no more, so the next tap is within three seconds.
  run.clock.advance(2000);
  await eventually(() => run.runsOf("quick")).toHaveLength(1);
  await tap("quick");

  const held = heldReply();
  run.api.script(held);
  await tap("slow");
  await run.pass(0);
  await tap("slow");
  await run.pass(0);
  expect(await run.card("slow")).toMatchObject({ isRunning: true });
  held.release();
  await run.clock.eventually(() => run.card("slow")).toMatchObject({ isRunning: false });
  expect([run.runsOf("quick").length, run.runsOf("slow").length]).toEqual([1, 1]);
  await tap("quick");
  await run.clock.eventually(() => run.runsOf("quick")).toHaveLength(2);
});

test("a one-off that the agent made is still seen, with its whole result and its session", async () => {
  const run = await scene();
  const result = `# Report\n\n${"- One more line\n".repeat(200)}The end.`;
  await run.use("cron_add", { name: "Report", at: "in 10m", prompt: "Write it." });
  run.api.script(result);
  await run.fire("report", 10 * MINUTE);
  await run.clock.eventually(() => existsSync(fileOf(run, "report"))).toBe(false);
  const [done] = (await run.cards()).finished;
  expect(done).toMatchObject({ name: "Report", body: "Write it.", run: { text: result } });
  expect((await run.http(`GET /sessions/${done.run.session}`)).text).toContain("Write it.");
  await run.http(`DELETE /cron-cards/finished?run=${encodeURIComponent(done.run.id)}`);
  expect((await run.cards()).finished).toEqual([]);
});

test("a card says whom a job is for, and what is wrong with it", async () => {
  const people = `people: { "test:${USER}": { name: Mum } }`;
  const files = {
    ...beat("- Is it up?"),
    ...reminder("a", "every: 1h"),
    "config.runtime.yaml": people,
  };
  const run = await scene({ files });
  await run.use("cron_add", { name: "Hers", every: "1d", message: "Tea." }, { user: USER });
  await run.use("cron_add", { name: "Pills", every: "1d", message: "Pills.", to: "Mum" });
  expect(await run.card("hers")).toMatchObject({ creator: "Mum", destination: "Mum, on Test" });
  expect(await run.card("pills")).toMatchObject({ recipient: "Mum", destination: "Mum, on Test" });
  await run.ask("/people remove Mum", { user: OWNER });
  expect((await run.card("pills")).problem).toContain("cannot be sent");
  expect((await run.card("hers")).problem).toContain("no longer admitted");

  put(run.workspace, reminder("a", "every: often"));
  expect(await run.card("a")).toMatchObject({
    minutes: 60,
    problem: expect.stringContaining("often"),
  });
  await run.http("PUT /cron-cards/heartbeat:pickle", { enabled: false });
  const heartbeat = { kind: "heartbeat", body: "- Is it up?", enabled: false };
  expect(await run.card("heartbeat:pickle")).toMatchObject(heartbeat);
});

test("finished one-offs and whole results, as they were first stored, still open", async () => {
  const run = await scene({ files: reminder("report", "every: 1w") });
  cpSync(join(FIXTURES, "cron-finished-v1"), join(run.workspace, ".state"), { recursive: true });
  const { jobs, finished } = await run.cards();
  expect(jobs[0].last).toBeUndefined();
  const text = "# Report\n\n- One\n- Two";
  expect(finished).toMatchObject([{ name: "Report", body: "Write it.", run: { text } }]);
});
