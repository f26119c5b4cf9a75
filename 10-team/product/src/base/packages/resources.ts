// Gathers what the packages bring to a run. Only a source that is given with `-e` is ever fetched.
import { existsSync, statSync } from "node:fs";
import { describeError } from "../../lib/errors.ts";
import { contentsOf, eachKind, type Resources } from "./contents.ts";
import type { Installing } from "./install.ts";
import { inUse, type List } from "./lists.ts";
import { installed, type Wanted } from "./shelf.ts";
import { isScript, isTarball } from "./source.ts";

export async function gather(lists: List[], once: Wanted[], how: Installing): Promise<Resources> {
  const { workspace, warn } = how;
  for (const problem of lists.flatMap((list) => list.problems)) warn(problem);
  const found: Resources[] = [];
  const needed: string[] = [];
  for (const wanted of inUse([...lists.flatMap((list) => list.packages), ...once])) {
    const warnOf = (text: string) => warn(`${wanted.written}: ${text}`);
    try {
      const isOnce = once.includes(wanted);
      found.push(
        isOnce ? await forOneRun(wanted, how, warnOf) : shelved(workspace, wanted, warnOf),
      );
      if (isOnce) needed.push(...(found.at(-1)?.extensions ?? []));
    } catch (error) {
      // What was asked for just now may be a guard, without which the run is not wanted.
      if (once.includes(wanted)) throw new Error(`-e ${wanted.written}: ${describeError(error)}`);
      warn(`The package ${wanted.written} is left out. ${describeError(error)}`);
    }
  }
  return { ...eachKind((kind) => found.flatMap((resources) => resources[kind])), needed };
}

export function shelved(workspace: string, wanted: Wanted, warn: (text: string) => void) {
  const copy = installed(workspace, wanted);
  if (!copy) throw new Error("It is not installed. Run `brine install`.");
  return contentsOf(copy.folder, warn);
}

/** Local files are used where they are, so that their author sees each edit. */
async function forOneRun(wanted: Wanted, how: Installing, warn: (text: string) => void) {
  const { alone, install, nothingAt } = await import("./install.ts");
  const { kind, place } = wanted.source;
  if (kind !== "path" || isTarball(place)) {
    await alone(how.workspace, () => install(wanted, how));
    return shelved(how.workspace, wanted, () => {});
  }
  if (!existsSync(place)) throw new Error(nothingAt(place));
  if (statSync(place).isDirectory()) return contentsOf(place, warn);
  if (!isScript(place)) throw new Error("An extension is a .ts or .js file.");
  return eachKind((kind) => (kind === "extensions" ? [place] : []));
}
