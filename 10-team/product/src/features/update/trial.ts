// Tests a new copy of Brine: it must answer one message before it may replace this one.
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeError } from "../../lib/errors.ts";
import { tryLock } from "../../lib/lock.ts";
import { type Running, runProgram } from "../../lib/run-program.ts";

export interface Prepared {
  /** Its version or commit. */
  name: string;
  /** Replaces the running copy. If that fails, the running copy still works. */
  apply(): Promise<void>;
}

/** Uses a temporary workspace, since a newer Brine could migrate the user's to a newer format. */
export async function tryCopy(folder: string, { env, signal }: Running): Promise<void> {
  using home = mkdtempDisposableSync(join(tmpdir(), "brine-trial-"));
  const flags = ["--workspace", join(home.path, "workspace"), "--practice", "--print", "Hello"];
  const bare = { PATH: env.PATH, SystemRoot: env.SystemRoot, HOME: home.path };
  try {
    const words = [process.execPath, join(folder, "bin/brine.js"), ...flags];
    if (!(await runProgram(words, home.path, { env: bare, signal }))) {
      throw new Error("It printed nothing.");
    }
  } catch (error) {
    throw new Error(`The new copy does not start. ${describeError(error)}`);
  }
}

/** Holds the lock until the update is applied, or turns out to be needless or bad. */
export async function withUpdateLock(
  lock: string,
  prepare: () => Promise<Prepared | undefined>,
  cleanUp = () => {},
): Promise<Prepared | undefined> {
  const unlock = await tryLock(lock);
  if (!unlock) throw new Error("Another update is under way. Wait for it to finish.");
  using held = new DisposableStack();
  held.defer(unlock);
  held.defer(cleanUp);
  const prepared = await prepare();
  if (!prepared) return undefined;
  const untilApplied = held.move();
  return { ...prepared, apply: () => prepared.apply().finally(() => untilApplied.dispose()) };
}
