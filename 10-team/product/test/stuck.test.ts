// A model that gets nowhere is warned and then stopped. One that waits, or makes headway, is not.

import { expect, test } from "vitest";
import { NAME } from "../src/lib/name.ts";
import { chat } from "./support/brine.ts";
import { call, fakeApi, thinking } from "./support/fake-api.ts";

/** `callAt` gives the call of each round, and nothing once the model is done. */
async function play(callAt, lines = ["go"]) {
  const api = await fakeApi();
  api.otherwise = () => {
    const made = callAt(api.requests.length - 1);
    return made ? [thinking(), made] : "Done.";
  };
  const run = await chat(lines, { ...api, args: ["--yes"] });
  const nudgedAt = api.results().findIndex(({ text }) => text.includes(`[${NAME}:`)) + 1;
  return { rounds: api.requests.length, nudgedAt, shown: run.stdout + run.stderr };
}

const read = (path) => call("read", { path });
const bash = (command) => call("bash", { command });
const edit = (old_text, new_text) => call("edit", { path: "notes.txt", old_text, new_text });

test.each([
  ["the same call", () => read("notes.txt"), 3, 5],
  ["a cycle of two", (round) => (round % 2 ? call("ls") : read("notes.txt")), 5, 7],
  ["a cycle of three", (round) => call("glob", { pattern: `${round % 3}` }), 7, 9],
  ["a tool that does not exist", () => call("pickle"), 3, 5],
  ["the same error for each input", (round) => edit(`zz${round}`, ""), 3, 5],
  ["one error after another", (round) => read(`none-${round}`), 6, 10],
  ["a failing command", () => bash("false"), 3, 5],
])("%s is nudged, then stopped", async (_, callAt, nudgedAt, rounds) => {
  expect(await play(callAt)).toEqual({
    nudgedAt,
    rounds,
    shown: expect.stringMatching(/Stopped, because the model kept getting .*"go on"/),
  });
});

test("a model that heeds the nudge goes on, and the next message starts a new count", async () => {
  const heeds = await play(
    (round) => round < 7 && (round < 3 ? call("ls") : call("glob", { pattern: `${round}` })),
  );
  expect(heeds.shown).toContain("Done.");
  expect((await play(() => call("ls"), ["go", "go on"])).rounds).toBe(10);
});

test.each([
  ["sleeps between checks", () => bash("sleep 0; test -e ready")],
  ["sleeps in calls of its own", (round) => (round % 2 ? bash("sleep 0") : read("ready"))],
  ["gets a new result each time", () => bash("echo x >> log; wc -l log")],
  [
    "runs one check after each change",
    (round) => (round % 2 ? call("ls") : call("write", { path: "a", content: `${round}` })),
  ],
])("a model that %s is left alone", async (_, callAt) => {
  const { nudgedAt, shown } = await play((round) => round < 8 && callAt(round));
  expect({ nudgedAt, shown }).toEqual({ nudgedAt: 0, shown: expect.stringContaining("Done.") });
});

test("to poll a background job without sleeping is allowed for longer, but not for ever", async () => {
  expect(await play(() => call("check_background"))).toMatchObject({ nudgedAt: 3, rounds: 22 });
});
