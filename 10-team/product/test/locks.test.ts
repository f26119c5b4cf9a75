// The two things that keep stored files whole: atomic writes, and the lock between writers.
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createFile, replaceFile } from "../src/lib/atomic.ts";
import { takingTurns } from "../src/lib/in-turn.ts";
import { tryLock } from "../src/lib/lock.ts";
import { folder } from "./support/files.ts";

test("a file is replaced, never written in place, and never overwritten by createFile", () => {
  const root = folder({ notes: "old" });
  const file = join(root, "notes");
  const reader = openSync(file);
  replaceFile(file, "new");
  createFile(file, "late");
  expect([readFileSync(reader, "utf8"), readFileSync(file, "utf8")]).toEqual(["old", "new"]);
  closeSync(reader);
  expect(readdirSync(root)).toEqual(["notes"]);
});

test("the lock file is held during the work, and released even if the work fails", async () => {
  const file = join(folder(), "lock");
  const work = takingTurns(file)(async () => {
    throw new Error((await tryLock(file, 0)) ? "free" : "held");
  });
  await expect(work).rejects.toThrow("held");
  const unlock = await tryLock(file, 0);
  expect(unlock).toBeTypeOf("function");
  unlock();
});
