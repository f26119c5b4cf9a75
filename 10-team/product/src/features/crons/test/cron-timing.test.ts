import * as fc from "fast-check";
import { expect, test } from "vitest";
import { editDefinition } from "../../../lib/edit-definition.ts";
import { parseJob } from "../job.ts";
import { scheduler } from "../scheduler.ts";
import { timingOf } from "../timing.ts";
import { cron, DAY, HOUR, MINUTE } from "./jobs.ts";

const job = (keys, id = "job") => parseJob(id, cron(keys), "CRON.md", { warn: expect.fail });
const next = (keys, after) => new Date(timingOf(keys).next(Date.parse(after))).toJSON();

test("a weekday job in Berlin runs at nine on both sides of the end of summer time", () => {
  const keys = { schedule: "0 9 * * 1-5", timezone: "Europe/Berlin" };
  expect(next(keys, "2031-10-24T00:00Z")).toBe("2031-10-24T07:00:00.000Z");
  expect(next(keys, "2031-10-24T07:00Z")).toBe("2031-10-27T08:00:00.000Z");
});

test.each([
  ["2031-01-31 9:30", "08:30"],
  ["2031-01-31t09:30:00", "08:30"],
  ["2031-01-31T09:30Z", "09:30"],
  ["2031-01-31T09:30:00.000-05:00", "14:30"],
])("at: %s", (at, time) => {
  expect(next({ at, timezone: "Europe/Berlin" }, "2031-01-01")).toBe(`2031-01-31T${time}:00.000Z`);
});

test.each([
  ["name: x", "exactly one of"],
  ["every: 1h\nat: 2031-01-01 09:00", "exactly one of"],
  ["schedule: 0 9 * *", "is not valid. Write minute, hour"],
  ["schedule: 0 0 9 * * *", "is not valid"],
  ["schedule: 61 * * * *", "is not valid in its minute"],
  ["schedule: 2031-01-01T10:00", "is not valid"],
  ["schedule: 0 0 31 2 *", "never comes"],
  ["schedule: */2 * * * *", "5 minutes apart"],
  ["schedule: 0,30,32 9 1 1 *", "5 minutes apart"],
  ["schedule: 1,58 * * * *", "5 minutes apart"],
  ["schedule: 0 9 * * *\ntimezone: Berlin", '"Berlin" is not a time zone'],
  ["at: tomorrow", "is not a time"],
  ["at: 2031-01-31", "is not a time"],
  ["at: 2031-02-30 10:00", "is not a time"],
  ["at: 2031-02-30T10:00Z", "is not a time"],
  ["every: 4m", "5m or more"],
  ["every: 30", "not a length of time. Write every like"],
  ["every: 1 month", "not a length of time"],
  ["every: 1h or so", "not a length of time"],
])("refuses %j", (keys, cause) => {
  expect(() => job(keys)).toThrow(new RegExp(`^CRON.md: .*${RegExp.escape(cause)}`));
});

test.each(["*/5 * * * *", "*/5 * * * * # often", "'*/5 * * * *'", "“*/5 * * * *”", "*/5  * * * *"])(
  "a pattern needs no quotes: %s",
  (pattern) => expect(job(`Schedule: ${pattern}`).timing.next(0)).toBe(5 * MINUTE),
);

test("an edit keeps the lines that it does not change, and any text stays text", async () => {
  const old = "---\n# mine\nName: A: b\nevery: 1h # why\ndescription: one\n  two\n---\nBody\n";
  expect(editDefinition(old, "f", { name: "B", description: undefined })).toBe(
    '---\n# mine\nname: "B"\nevery: 1h # why\n---\n\nBody\n',
  );
  const text = fc.string({ unit: fc.constantFrom(..."a:#\"'\\\n-{$}* ", "---", "\n---\n") });
  await fc.assert(
    fc.property(text, (words) => {
      const description = `x${words}x`;
      const written = editDefinition(old, "f", { description }, `${words}x`);
      const read = parseJob("job", written, "f", { warn: expect.fail });
      expect([read.description, read.prompt]).toEqual([description, `${words}x`.trim()]);
    }),
    { seed: 7 },
  );
});

const STEP = 15 * MINUTE;
const START = Date.parse("2031-01-01T00:00Z");
const slots = Array.from({ length: (365 * DAY) / STEP }, (_, index) => START + (index + 1) * STEP);

/** When a job is due, from what a wall clock in the zone shows and with no help from croner. */
function dueSlots(offsets, matches, isFixed) {
  let latest = START + offsets[0];
  return slots.filter((slot, index) => {
    const face = slot + offsets[index];
    if (!isFixed) return matches(new Date(face));
    // A time that was skipped comes when the gap ends, and one that is repeated comes once.
    let due = false;
    for (; latest < face; latest += STEP) due ||= matches(new Date(latest + STEP));
    return due;
  });
}

function offsetsIn(timeZone) {
  const format = new Intl.DateTimeFormat("sv-SE", {
    timeZone,
    dateStyle: "short",
    timeStyle: "short",
  });
  const offsetAt = (time) => Date.parse(`${format.format(time)}Z`) - time;
  const daily = Array.from({ length: 367 }, (_, day) => offsetAt(START + day * DAY));
  return slots.map((slot) => {
    const day = Math.floor((slot - START) / DAY);
    return daily[day] === daily[day + 1] ? daily[day] : offsetAt(slot);
  });
}

function remembered(compute) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
}

const is = (face, hours, minute) =>
  hours.includes(face.getUTCHours()) && face.getUTCMinutes() === minute;
const PATTERNS = [
  ["0 9 * * 1-5", true, (face) => is(face, [9], 0) && face.getUTCDay() % 6 !== 0],
  ["30 2 * * *", true, (face) => is(face, [2], 30)],
  ["15 1,2,23 * * 0,6", true, (face) => is(face, [1, 2, 23], 15) && face.getUTCDay() % 6 === 0],
  ["0 0 * * *", true, (face) => is(face, [0], 0)],
  ["45 * * * 0", false, (face) => face.getUTCMinutes() === 45 && face.getUTCDay() === 0],
];

test.each(["Europe/Berlin", "America/New_York", "America/Santiago", "Australia/Lord_Howe"])(
  "over a year in %s, with downtime and crashes, each due time is run once or caught up once",
  async (zone) => {
    const offsets = offsetsIn(zone);
    const cases = [
      ...PATTERNS.map(([pattern, isFixed, matches]) => [
        `schedule: ${pattern}`,
        dueSlots(offsets, matches, isFixed),
      ]),
      ["every: 7h", slots.filter((slot) => (slot - START) % (7 * HOUR) === 0)],
      ["at: 2031-06-01T12:00Z", [Date.parse("2031-06-01T12:00Z")]],
    ];
    const since = `timezone: ${zone}\nsince: ${new Date(START).toJSON()}`;
    const jobs = cases.map(([keys], index) => job(`${keys}\n${since}`, `${index}`));
    // The scheduler asks for a due time again when it comes, and after each restart.
    for (const { timing } of jobs) timing.next = remembered(timing.next);

    const outage = fc
      .tuple(fc.nat(slots.length - 400), fc.nat(300))
      .map(([at, length]) => [at, at + length]);
    const outages = await fc.sample(fc.noBias(outage), { seed: zone.length, numRuns: 40 });
    const ticks = slots.filter((_, at) => !outages.some(([from, to]) => from <= at && at < to));

    const [state, started] = [new Map(), new Map()];
    let [time, tick, writes, crashed] = [0, undefined, 0, false];
    const start = () =>
      scheduler({
        library: { list: () => ({ jobs, broken: new Map() }) },
        runs: { of: () => [], askedFor: () => [] },
        store: {
          get: async (key) => state.get(key),
          async set(key, value) {
            if (++writes % 50 === 0) throw new Error("Killed before the cursor was stored");
            state.set(key, value);
          },
        },
        start: async (job, id) => started.has(id) || started.set(id, [job.id, time]),
        now: () => new Date(time + 1500),
        warn: () => (crashed = true),
      });
    for (const slot of ticks) {
      if (slot - time > STEP) tick = start();
      time = slot;
      await tick();
      while (crashed) {
        [crashed, tick] = [false, start()];
        await tick();
      }
    }

    for (const [index, [keys, due]] of cases.entries()) {
      let at = 0;
      const firstTickFrom = (slot) => {
        while (ticks[at] < slot) at++;
        return ticks[at];
      };
      const ran = [...started.values()].flatMap(([id, time]) => (id === `${index}` ? time : []));
      expect(ran, keys).toEqual([...new Set(due.map(firstTickFrom))]);
    }
    expect(started.size).toBeGreaterThan(2000);
  },
);
