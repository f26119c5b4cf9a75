import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { tryLock } from "../../../lib/lock.ts";

test("processes that ask or answer at once make one request and one answer", async () => {
  const workspace = folder();
  const start = (...args) => spawnBrine({ args: ["approvals", ...args], workspace });
  const ask = () => start("ask", "--title", "Deploy?", "--dedupe-key", "deploy");

  /** They queue up behind the lock for as long as it takes one more process to run. */
  async function together(...starters) {
    const unlock = await tryLock(join(workspace, "approvals/.inbox/lock"));
    const runs = starters.map((each) => each());
    await start("inbox").exit;
    const early = runs.filter(({ stdout }) => stdout !== "");
    unlock();
    expect(early).toEqual([]);
    return { runs, codes: await Promise.all(runs.map(({ exit }) => exit)) };
  }

  const asked = await together(ask, ask);
  expect(asked.codes).toEqual([0, 0]);
  expect(new Set(asked.runs.map(({ stdout }) => stdout)).size).toBe(1);

  const id = asked.runs[0].stdout.trim();
  const waiting = start("wait", id, "--poll", "50ms");
  const decisions = ["approve", "reject"];
  const answers = decisions.map((decision) => {
    return () => start("respond", id, "--json", JSON.stringify({ decision }));
  });
  const { codes } = await together(...answers);
  expect(codes.toSorted()).toEqual([0, 1]);
  expect(readdirSync(join(workspace, "approvals/responses"))).toHaveLength(1);
  expect(await waiting.exit).toBe(0);
  expect(JSON.parse(waiting.stdout)).toEqual({ decision: decisions[codes.indexOf(0)] });
}, 60_000);
