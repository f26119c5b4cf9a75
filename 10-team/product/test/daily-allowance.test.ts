// Needs: crons, memory

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cron, DAY, HOUR, withJobs } from "../src/features/crons/test/jobs.ts";
import { household, inputOf, learner } from "../src/features/memory/test/learner.ts";
import { journal } from "../src/features/memory/test/learning-helpers.ts";
import { eventually } from "./support/brine.ts";
import { chats, heldReply, OWNER, USER } from "./support/chats.ts";
import { delta, fakeOpenai, finish } from "./support/fake-openai.ts";
import { keepGoing } from "./support/keep-going.ts";

const TODAY = ".state/usage/2031-01-02.jsonl";
const job = { "crons/job/CRON.md": cron("every: 1h") };
const notices = ({ fake }) => fake.texts(OWNER).filter((text) => /unattended work/.test(text));

/** A day's file in which these accounts have spent so many dollars. */
function spent(accounts, day = TODAY) {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const about = { version: 1, time: "", session: "", model: "m", ...none };
  const lines = Object.entries(accounts).map(([account, usd]) => ({ ...about, account, usd }));
  return { [day]: lines.map((line) => `${JSON.stringify(line)}\n`).join("") };
}

/** The files of turns that are waiting to be learned from. */
function turns(length, said = (index) => `I know ${index}`) {
  const about = { version: 1, time: "2031-01-01T00:00:00Z", session: "s", by: "cli:cli-user" };
  const files = Array.from({ length }, (_, index) => [
    `.state/memory/pickle/owner/turns/${1000 + index}-a.json`,
    JSON.stringify({ ...about, name: "you", said: said(index), work: "", practice: false }),
  ]);
  return Object.fromEntries(files);
}

describe("unattended work", () => {
  test("stops at $5 a day; the owner is told once, and can still chat", async () => {
    const run = await withJobs({ files: { ...job, ...spent({ jobs: 4.9999 }) } });
    await run.pass(0);
    expect((await run.fire("job", HOUR)).status).toBe("ok");
    expect(notices(run)).toEqual([expect.stringContaining("raise budget.unattended_usd")]);
    expect((await run.fire("job", HOUR)).text).toContain("allowance for this work is used up");
    expect(await run.ask("Hi", { user: USER })).toContain("starts again at midnight");
    expect(await run.ask("Hi")).toBe("ok");
    expect([run.api.requests.length, notices(run).length]).toEqual([2, 1]);
    expect(await run.ask("/usage")).toMatch(/Unattended +100% of \$5\.00/);
    expect((await run.fire("job", DAY)).status).toBe("ok");
  });

  test.each([
    ["one plain user", { "user:test:22": 1.25 }, "test:22 has used"],
    ["plain users together", { "user:a:1": 1.25, "user:a:2": 1.25 }, "Plain users have used"],
  ])("by %s leaves enough for the owner's jobs", async (_, accounts, told) => {
    const theirs = { "crons/theirs/CRON.md": cron("every: 2h\ncreated_by: test:22") };
    const run = await withJobs({ files: { ...job, ...theirs, ...spent(accounts) } });
    await run.pass(0);
    expect(await run.ask("Hi", { user: USER })).not.toMatch(/^ok|\$/);
    expect((await run.fire("theirs", 2 * HOUR)).text).toContain("spending limit");
    await eventually(() => run.runsOf("job").at(-1)?.status).toBe("ok");
    expect(notices(run)).toEqual([expect.stringContaining(told)]);
    expect(run.api.requests).toHaveLength(1);
  });

  test("is counted in tokens where there is no price, even if the server reports none", async () => {
    const reply = [delta({ content: "ok" }), finish("stop")];
    const api = await fakeOpenai("other", reply);
    const run = await chats({ ...api, config: { budget: { unattended_tokens: 400 } } });
    expect(await run.ask("Hi", { user: USER })).toBe("ok");
    expect(await run.ask("Hi", { user: USER })).toContain("used up");
    // There is no default chat yet.
    expect(run.stderr.match(/raise budget.unattended_tokens/g)).toHaveLength(1);
  });

  test("counts a call that was stopped", async () => {
    const run = await chats({ config: { budget: { unattended_usd: 0.001 } } });
    run.api.script(heldReply());
    await run.tell("Hi", { user: USER });
    await eventually(() => run.api.requests.length).toBe(1);
    await run.ask("/stop", { user: USER });
    expect(await run.ask("Hi", { user: USER })).toContain("used up");
  });

  test("is shown by /usage, from stored lines", async () => {
    const stored = readFileSync(join(import.meta.dirname, "fixtures/usage-v1-unattended.jsonl"));
    const { run } = await keepGoing({ files: { [TODAY]: stored } });
    expect((await run(["/usage"])).stdout).toMatch(
      /Unattended +35% of \$5\.00.*\(jobs 10%, learning 5%, plain users 20%\)/,
    );
  });
});

describe("learning", () => {
  test("stops at its share until midnight, with one notice, but /dream does not", async () => {
    const home = await household({ ...turns(10), ...spent({ learning: 1 }) });
    expect((await home.say(["Hi"], { day: 2 })).stderr).toContain("Learning has used its share");
    expect((await home.say(["Hi"], { day: 2, hour: 23 })).stderr).not.toContain("share");
    expect(home.api.learning).toHaveLength(0);
    await home.say(["/dream"], { day: 2, hour: 23 });
    expect(journal(home)).toHaveLength(0);
  });

  test("reads a backlog at 100 turns an hour, in any number of processes, and says so once", async () => {
    const home = await household(turns(250));
    home.api.learner = "[]";
    expect((await home.say(["Hi"])).stderr).toContain("turns are waiting");
    await home.say(["Hi"]);
    expect([home.api.learning.length, journal(home).length]).toEqual([5, 152]);
    expect((await home.say(["Hi"], { hour: 13 })).stderr).not.toContain("waiting");
    expect([home.api.learning.length, journal(home).length]).toEqual([10, 53]);
  });

  test('that is answered with "ok" makes one later try, whichever process makes it', async () => {
    const home = await household(turns(50));
    home.api.learner = "ok";
    const callsBy = async (hour) => {
      await home.say(["Hi"], { hour });
      return home.api.learning.length;
    };
    expect([await callsBy(12), await callsBy(12), await callsBy(13)]).toEqual([1, 1, 2]);
    expect(journal(home)).toHaveLength(53);
  });

  test.each([0, 9])("gets past the turn %i, to which the model says only ok", async (bad) => {
    const home = await household(turns(10, (index) => (index === bad ? "poison" : "I hum")));
    const isBad = (request) => inputOf(request).turns.some(({ said }) => said === "poison");
    home.api.learner = (request) => (isBad(request) ? "ok" : learner(request));
    for (const hour of [12, 13, 14]) await home.say(["Hi"], { hour });
    expect(home.read("learned.md")).toContain("I hum");
    expect(journal(home).filter((file) => file.endsWith("-a.json"))).toEqual([]);
  });

  test("ignores a wait that was noted while the clock was a year ahead", async () => {
    const home = await household(turns(10));
    home.api.learner = "ok";
    await home.say(["Hi"], { day: 366 });
    home.api.learner = learner;
    await home.say(["Hi"]);
    expect(home.read("learned.md")).toContain("I know 0");
  });
});
