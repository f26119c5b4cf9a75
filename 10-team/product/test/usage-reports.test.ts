import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseRange } from "../src/base/usage/range.ts";
import { widthOf } from "../src/lib/width.ts";
import { chat } from "./support/brine.ts";
import { chats, OWNER, USER } from "./support/chats.ts";
import { fakeApi } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { manualClock } from "./support/server.ts";

const NOON = Date.parse("2031-01-02T12:00Z");
const now = () => new Date(NOON);
const TODAY = ".state/usage/2031-01-02.jsonl";
const fixture = (name) => readFileSync(join(import.meta.dirname, "fixtures", name), "utf8");
const STORED = ["usage-v1", "usage-v1-unattended", "usage-v1-people"]
  .map((name) => fixture(`${name}.jsonl`))
  .join("");

function line(time, usd, more) {
  const tokens = { input: 1000, output: 0, cacheRead: 0, cacheWrite: 0 };
  return `${JSON.stringify({ version: 1, time, session: "", model: "m", ...tokens, usd, ...more })}\n`;
}

async function report(workspace, ...args) {
  const { stdout } = await chat([], { workspace, now, args: ["usage", "--json", ...args] });
  return JSON.parse(stdout);
}

const costs = (rows) =>
  Object.fromEntries(rows.map((row) => [row.name ?? row.model ?? row.day, row.usd]));

test("ranges", () => {
  const days = (text) => Object.values(parseRange(text, "2032-03-01")).join(" ");
  expect(["Week", "month", "yesterday", "2d", "2032-02", "2031-12-24..2032"].map(days)).toEqual([
    ...["2032-02-24 2032-03-01", "2032-02-01 2032-03-01", "2032-02-29 2032-02-29"],
    ...["2032-02-29 2032-03-01", "2032-02-01 2032-02-29", "2031-12-24 2032-12-31"],
  ]);
  for (const text of ["2031-02-29", "2031-13", "0d", "fortnight", "2031..", "constructor"]) {
    expect(() => days(text)).toThrow("is not a range");
  }
  expect(() => days("2032..2031")).toThrow("earlier day first");
});

test("lines with and without a person all count, in every breakdown", async () => {
  const workspace = folder({ "config.user.yaml": "timezone: UTC", [TODAY]: STORED });
  const { total, days, models, people, jobs } = await report(workspace);
  expect(total).toMatchObject({ calls: 8, usd: 1.8088, unpriced: 3, estimated: 1 });
  expect([days, models, people, jobs].map(costs)).toEqual([
    { "2031-01-02": 1.8088 },
    { "claude-sonnet-5-6": 1.8088, local: 0 },
    { "telegram:22": 1, Owner: 0.8088, Learning: 0 },
    { Chats: 1.1088, "Unrecorded job": 0.5, briefing: 0.2, weather: 0, Learning: 0 },
  ]);

  const { stdout } = await chat([], { workspace, now, args: ["usage", "today", "--by", "models"] });
  expect(stdout).toBe(`2031-01-02
UTC
$1.81 for 8 calls
862K tokens in, 2.01K out

By model           Calls       In  Cached    Out    Cost
claude-sonnet-5-6      5  754,000   9,000  1,000   $1.81
local                  3   99,300       0  1,011  ~$0.00+

+ plus 3 calls with no price
~ 1 call estimated
`);
});

test("a call falls on the day of its time, whichever zone named its file", async () => {
  const workspace = folder({
    ".state/usage/2031-01-01.jsonl": line("2031-01-01T09:59Z", 1) + line("2031-01-02T11:00Z", 2),
    ".state/usage/2031-01-02.jsonl": line("2031-01-01T10:00Z", 4),
    ".state/usage/2031-01-03.jsonl": line("2031-01-02T10:30Z", 8),
  });
  async function seenFrom(zone) {
    put(workspace, { "config.user.yaml": `timezone: ${zone}\nbudget: {daily_usd: 99}` });
    const { stdout } = await chat(["/usage"], { workspace, now });
    return [costs((await report(workspace)).days), /\$\S+ used/.exec(stdout)[0]];
  }
  expect(await seenFrom("UTC")).toEqual([{ "2031-01-02": 10, "2031-01-01": 5 }, "$10.00 used"]);
  expect(await seenFrom("Pacific/Kiritimati")).toEqual([
    { "2031-01-03": 10, "2031-01-02": 4, "2031-01-01": 1 },
    "$10.00 used",
  ]);
  expect(await seenFrom("Pacific/Pago_Pago")).toEqual([
    { "2031-01-02": 2, "2031-01-01": 8, "2030-12-31": 5 },
    "$2.00 used",
  ]);
});

test("the budget starts again at the workspace's midnight, while days follow the owner", async () => {
  const workspace = folder({
    "config.user.yaml": "timezone: Asia/Tokyo\nbudget: {daily_usd: 1}",
    "config.runtime.yaml": "timezones: {owner: America/Lima}",
    [TODAY]: line("2031-01-02T12:00Z", 1),
  });
  const api = await fakeApi();
  const at = (time, text) => chat([text], { ...api, workspace, now: () => new Date(time) });
  expect((await at("2031-01-02T14:59Z", "hi")).stderr).toContain("midnight (Asia/Tokyo)");
  expect((await at("2031-01-02T15:00Z", "/usage")).stdout).toMatch(
    /Today +1 call.*\$0\.0000 used.*Limits reset +2031-01-03 10:00 America\/Lima/s,
  );
  expect((await at("2031-01-02T15:00Z", "hi")).stdout).toContain("ok");
});

test("in a chat it fits a phone, and only the owner in private sees who spent what", async () => {
  const model = "a-vendor/a-model-with-a-long-name";
  const jobs = Array.from({ length: 40 }, (_, at) =>
    line("2031-01-02T09:00Z", 100, { model, person: `test:${OWNER}`, job: `job-${at}` }),
  );
  const { ask } = await chats({
    clock: manualClock(NOON),
    config: { timezone: "America/Argentina/Buenos_Aires" },
    files: {
      [TODAY]: jobs.join(""),
      "config.runtime.yaml": `admins: ["test:44"]\npeople: {"test:${USER}": {name: 妈妈}}`,
    },
  });
  await ask("Hi", { user: USER });
  await ask("Hi", { user: "44" });

  const whole = await ask("/usage week");
  expect(whole).toMatch(/By person.*\nOwner +40K +\$4000\.00\nPerson 44 \(test:44\)\n.*\n妈妈 /);
  expect(whole).toMatch(/job-29 .*\n11 more .*\$1000\.0\d/);
  const overview = await ask("/usage", { group: "g" });
  expect(overview.replace(/\s+/g, " ")).toMatch(
    /Today 42 calls, [\d,]+ tokens in \(\d+% cached\), \d+ out, \$4000\.\d\d Budget.*Buenos_Aires/,
  );
  expect(`${whole}\n${overview}`.split("\n").filter((row) => widthOf(row) > 34)).toEqual([]);

  const inGroup = await ask("/usage month", { group: "g" });
  expect(inGroup).toContain("42 calls");
  expect(inGroup).not.toMatch(/妈妈|job-1|test:/);
  const asAdmin = await ask("/usage month by person, job", { user: "44" });
  expect(asAdmin).toMatch(/for 1 call\n.*test:44.*Chats/s);
  expect(asAdmin).not.toMatch(/妈妈|job-1|Owner/);
  expect(await ask("/usage week", { user: USER })).toContain("only for the owner and admins");
  expect(await ask("/usage week by colour")).toContain('not by "colour"');
});
