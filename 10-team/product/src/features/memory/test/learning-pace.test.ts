// What bounds the cost of learning: its share of the daily allowance, its rate and its retries.

import { describe, expect, test } from "vitest";
import { spent } from "../../../../test/support/spending.ts";
import { household, inputOf, learner } from "./learner.ts";
import { journal } from "./learning-helpers.ts";

/** The files of turns that are waiting to be learned from. */
function turns(length, said = (index) => `I know ${index}`) {
  const about = { version: 1, time: "2031-01-01T00:00:00Z", session: "s", by: "cli:cli-user" };
  const files = Array.from({ length }, (_, index) => [
    `.state/memory/pickle/owner/turns/${1000 + index}-a.json`,
    JSON.stringify({ ...about, name: "you", said: said(index), work: "", practice: false }),
  ]);
  return Object.fromEntries(files);
}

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
