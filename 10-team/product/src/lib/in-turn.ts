// A mutex that works within this process and across processes, built on a lock file.
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createFile } from "./atomic.ts";
import { tryLock } from "./lock.ts";

const MOST_TRIES = 200;

export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>;

export function takingTurns(file: string): InTurn {
  let last: Promise<unknown> = Promise.resolve();

  async function lock(): Promise<() => void> {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    if (!existsSync(file)) createFile(file, "");
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const unlock = await tryLock(file);
      if (unlock) return unlock;
      await setTimeout(20);
    }
    throw new Error(`Another process is holding ${file}. Try again when it has finished.`);
  }

  return (work) => {
    const result = last.then(lock).then((unlock) => work().finally(unlock));
    last = result.catch(() => {});
    return result;
  };
}
