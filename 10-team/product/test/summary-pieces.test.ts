// A summary that takes several requests, on a server that fails some of them.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { keepGoing } from "./support/keep-going.ts";

const TIMEOUT = { status: 504, message: "Gateway timeout" };
const MINUTE = 60_000;
const long = (count) =>
  Array.from({ length: count }, (_, at) => `topic-${at}. ${"word ".repeat(1000)}`);

/** A session of about three pieces, which is over its threshold from the next message on. */
async function longSession(summaries) {
  const config = "llm: {context_window: 8000}\nretry: {enabled: false}";
  const going = await keepGoing({ config, summaries });
  await going.run(long(10), "-nt", "--compact-threshold", "900000");
  return { ...going, say: (...lines) => going.run(lines, "-c", "-nt") };
}

test("a finished piece is not paid for again, even after a restart", async () => {
  const { say, asked, api } = await longSession(["FIRST", TIMEOUT]);
  await say("one");
  expect(asked()).toHaveLength(2);
  await say("two");

  expect(asked().filter((text) => text.includes("topic-0."))).toHaveLength(1);
  expect(asked()[2]).toContain("FIRST");
  expect(asked()[2].length).toBeLessThan(asked()[1].length * 0.6);
  const read = asked().toSpliced(1, 1).join();
  for (let at = 0; at < 7; at++) expect(read).toContain(`topic-${at}.`);
  expect(api.said()[0]).toContain("NOTES");
});

test("a summary that keeps failing is tried less and less often, and /compact always tries", async () => {
  const { say, asked, clock } = await longSession(["FIRST", ...Array(9).fill(TIMEOUT)]);
  async function triesAfter(minutes, line = "more") {
    const before = asked().length;
    clock.time += minutes * MINUTE;
    await say(line);
    return asked().length - before;
  }
  const tries = [];
  for (const minutes of [0, 0, 4, 2, 14, 2]) tries.push(await triesAfter(minutes));
  expect(tries).toEqual([2, 1, 0, 1, 0, 1]);
  expect(await triesAfter(0, "/compact")).toBe(1);

  await triesAfter(0, "/compact the dates");
  expect(asked().at(-1)).toContain("topic-0.");
});

test("a stored piece and a stored failure still count", async () => {
  const { run, asked, workspace } = await keepGoing();
  const file = join(workspace, "pieces.jsonl");
  cpSync(join(import.meta.dirname, "fixtures/session-v1-pieces.jsonl"), file);
  const { stderr } = await run(["/compact"], "--session", file);
  expect(stderr).not.toContain("damaged");
  expect(asked()).toEqual([expect.stringContaining("FIRST")]);
  expect(asked()[0]).not.toContain("topic-0.");
});
