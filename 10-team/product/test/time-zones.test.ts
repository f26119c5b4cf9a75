import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { addDays, spanOf } from "../src/lib/days.ts";
import { dayOf, localTime } from "../src/lib/text.ts";
import { parseZone, zoneNamed } from "../src/lib/zone-names.ts";
import { chat } from "./support/brine.ts";
import { chats, USER } from "./support/chats.ts";
import { doctor } from "./support/doctor.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { isHeldBack, world } from "./support/outside-text.ts";
import { manualClock } from "./support/server.ts";
import { configOf, expectInitRefuses, init } from "./support/setup.ts";
import { spent } from "./support/spending.ts";

const NOON = Date.parse("2031-01-02T12:00Z");
const now = () => new Date(NOON);
const lastClock = (api) =>
  JSON.stringify(api.requests.at(-1).messages)
    .match(/<time>.*?</g)
    .at(-1);
const setZone = (timezone) => call("set_timezone", { timezone });

test("a zone's name is taken in any case, and what could mislead is refused", () => {
  const typed = [
    "europe/BERLIN",
    " new york ",
    "asia/kolkata",
    "Kyiv",
    "utc",
    "US/Pacific",
    "Rome",
  ];
  expect(typed.map(parseZone).join(" ")).toBe(
    "Europe/Berlin America/New_York Asia/Kolkata Europe/Kyiv UTC America/Los_Angeles Europe/Rome",
  );
  for (const offset of ["UTC+2", "gmt -5", "+05:30", "Etc/GMT+2", "2"]) {
    expect(() => parseZone(offset)).toThrow("is an offset");
  }
  for (const short of ["CST", "ist", "EST", "GMT", "EST5EDT"]) {
    expect(() => parseZone(short)).toThrow("abbreviation");
  }
  expect(() => parseZone("Europe/Berlinn")).toThrow("nearest in spelling is Europe/Berlin.");
  expect(() => parseZone("x".repeat(100_000))).toThrow(/^.{0,200}$/);
  expect(zoneNamed("Berlin")).toBeUndefined();
});

test.each(["America/Santiago", "America/Havana", "Australia/Lord_Howe", "Pacific/Kiritimati"])(
  "in %s, each day of a year starts at its first moment",
  (timeZone) => {
    const oracle = new Intl.DateTimeFormat("sv-SE", { timeZone });
    for (let day = "2025-01-01"; day < "2026"; day = addDays(day, 1)) {
      const { start, end } = spanOf(day, day, timeZone);
      const days = [start - 1, start, end - 1].map((time) => oracle.format(time));
      expect([...days, dayOf(start, timeZone)]).toEqual([addDays(day, -1), day, day, day]);
    }
  },
);

test("the setting moves the model's clock and the times shown, and a wrong one stops the start", async () => {
  const api = await fakeApi();
  const workspace = folder({ "config.user.yaml": "timezone: asia/kathmandu" });
  const { stdout } = await chat(["hi", "/session"], { ...api, workspace, now });
  expect(lastClock(api)).toBe("<time>Thu Jan 02 2031 17:45 GMT+0545 (Asia/Kathmandu)<");
  expect(stdout).toMatch(/Created +2031-01-02 17:45 Asia\/Kathmandu/);
  const listed = await chat([], { workspace, args: ["sessions"] });
  expect(listed.stdout).toMatch(/\d\d:\d\d Asia\/Kathmandu {2}pickle/);

  const wrong = folder({ "config.user.yaml": "\ntimezone: Berlin" });
  expect(await chat(["hi"], { workspace: wrong })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/yaml:2: timezone "Berlin" .*is Europe\/Berlin\. /),
  });
});

test("with no zone set, the terminal shows bare times, and no date formatter is loaded", async () => {
  const made = vi.spyOn(Intl, "DateTimeFormat");
  const { stdout } = await chat(["hi", "/session", "/usage"], { ...(await fakeApi()), now });
  expect(stdout).toContain(`${localTime(NOON)}\nMessages`);
  expect(made).not.toHaveBeenCalled();
  made.mockRestore();
});

test("each person sets only their own zone, and the owner's holds on every account", async () => {
  const run = await chats({ clock: manualClock(NOON) });
  const { api, ask, workspace } = run;
  await ask("Hi");
  expect(lastClock(api)).toContain("the user has set none");
  expect(await ask("/session")).toMatch(/Created .*:\d\d UTC/);

  api.script([setZone("asia/tokyo")]);
  await ask("I am in Tokyo now");
  expect(api.results().at(-1).text).toContain("21:00 GMT+0900 (Asia/Tokyo)");
  expect(await ask("/session")).toMatch(/Created +2031-01-02 21:00\n/);
  expect(await ask("/session", { group: "g" })).toContain("21:00 Asia/Tokyo");

  api.script([setZone("America/Lima")]);
  await ask("I am in Lima", { user: USER });
  expect(await ask("/timezone CST", { user: USER })).toContain("abbreviation");
  await ask("Hi", { user: USER, group: "g" });
  expect(lastClock(api)).toContain("07:00 GMT-0500 (America/Lima)");
  await ask("Hi", { group: "g" });
  expect(lastClock(api)).toContain("21:00 GMT+0900 (Asia/Tokyo)");
  expect(await ask("/session")).toContain("21:00 Asia/Tokyo");

  const typed = await chat(["/timezone", "/timezone reset"], { workspace, now });
  expect(typed.stdout).toMatch(/Your time zone is Asia\/Tokyo.*\n.*this machine's time zone/);
  expect(await ask("/timezone")).toContain("this machine's");
  expect(await ask("/timezone", { user: USER })).toContain("America/Lima");
});

test("a page cannot set a zone, but the person still can after one", async () => {
  const { say, fetch, workspace } = await world();
  const zones = [setZone("America/New_York"), setZone("Asia/Tokyo")];
  const { results } = await say("I've moved to New York", [fetch(), ...zones]);
  expect(results.map(isHeldBack)).toEqual([false, false, true]);
  expect(readFileSync(join(workspace, "config.runtime.yaml"), "utf8")).toContain("New_York");
});

test("a plain user's new zone does not start their allowance again", async () => {
  const files = spent({ [`user:test:${USER}`]: 2 });
  const clock = manualClock(Date.parse("2031-01-02T16:00Z"));
  const { ask, api } = await chats({ clock, files, config: { timezone: "Europe/Lisbon" } });
  expect(await ask("/timezone Asia/Tokyo", { user: USER })).toContain("2031-01-03 01:00");
  expect(await ask("Hi", { user: USER })).toContain("at midnight (Europe/Lisbon)");
  expect(api.requests).toEqual([]);
});

test("`init` saves a zone only if it is given one, and `doctor` shows those in use", async () => {
  expect(configOf((await init([])).workspace)?.timezone).toBeUndefined();
  await expectInitRefuses("--timezone UTC+2", "is an offset");
  const { workspace } = await init(["--timezone", "lisbon"]);
  expect(configOf(workspace).timezone).toBe("Europe/Lisbon");

  const edited = folder({
    "config.user.yaml": "timezone: Europe/Lisbon",
    "config.runtime.yaml": 'timezones: {owner: asia/tokyo, "test:22": Mars}',
  });
  const { checks } = await doctor({ workspace: edited });
  const found = checks.filter(({ check }) => check === "timezone");
  expect(found.map(({ status, message }) => `${status} ${message}`).join("\n")).toMatch(
    /^ok Europe\/Lisbon.*\nnote .*Asia\/Tokyo.*\nwarning .*test:22 is ignored/,
  );
});

test("stored zones open, and one that was mistyped by hand is ignored", async () => {
  const stored = readFileSync(join(import.meta.dirname, "fixtures/runtime-timezones.yaml"), "utf8");
  const shown = (text) =>
    chat(["/timezone"], { workspace: folder({ "config.runtime.yaml": text }) });
  expect((await shown(stored)).stdout).toContain("Your time zone is Asia/Kolkata");
  expect(await shown(stored.replace("Kolkata", "Kolkatta"))).toMatchObject({
    stdout: expect.stringContaining("this machine's"),
    stderr: expect.stringContaining("nearest in spelling is Asia/Kolkata"),
  });
});
