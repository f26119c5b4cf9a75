// `install`, `remove`, `update` and `list`. The config is written after a copy is made, and before one goes.
import { dirname, relative, sep } from "node:path";
import { columns } from "../../lib/columns.ts";
import { describeError } from "../../lib/errors.ts";
import { didYouMean } from "../../lib/nearest.ts";
import { type Installing, install, uninstall } from "./install.ts";
import { inUse, type List, saveList } from "./lists.ts";
import { installed, slotOf, type Wanted } from "./shelf.ts";
import { parseSource } from "./source.ts";

export interface Desk extends Installing {
  typedIn: string;
  say(text: string): void;
}

export async function add(typed: string, list: List, desk: Desk): Promise<void> {
  const { workspace } = desk;
  const source = parseSource(typed, desk.typedIn);
  // A project's config travels with it, so a path there starts from that file.
  const nearby = relative(dirname(list.file), source.place).replaceAll(sep, "/");
  const path = list.scope === "user" ? source.place : nearby.replace(/^(?!\.\.\/|\w:)/, "./");
  const wanted = {
    written: source.kind === "path" ? path : typed.trim(),
    source,
    scope: list.scope,
  };
  const earlier = list.packages.filter((each) => each.source.identity === source.identity);
  const replaced = earlier.filter((each) => slotOf(workspace, each) !== slotOf(workspace, wanted));

  const brings = await install(wanted, desk).catch((error) => {
    throw new Error(
      `${wanted.written} was not installed, and nothing has changed. ${describeError(error)}`,
    );
  });
  const isEarlier = (line: string) => earlier.some(({ written }) => written === line);
  const lines = list.lines.map((line) => (isEarlier(line) ? wanted.written : line));
  await saveList(workspace, list, [...new Set([...lines, wanted.written])]);
  for (const old of replaced) uninstall(workspace, old);
  desk.say(`Installed ${wanted.written} (${brings}), and listed it in ${list.file}.`);
}

export async function remove(typed: string, list: List, desk: Desk): Promise<void> {
  // A line that is no source at all can be removed too.
  const asWritten = list.packages.filter(({ written }) => written === typed);
  const doomed = list.lines.includes(typed) ? asWritten : named(typed, [list], desk);
  const gone = [typed, ...doomed.map(({ written }) => written)];
  const kept = list.lines.filter((line) => !gone.includes(line));
  await saveList(desk.workspace, list, kept);
  for (const wanted of doomed) uninstall(desk.workspace, wanted);
  desk.say(`Removed ${gone.at(-1)} from ${list.file}.`);
}

/** Fetches each afresh. One that fails does not stop the rest. Returns whether all went well. */
export async function refresh(packages: Wanted[], desk: Desk): Promise<boolean> {
  let allWell = true;
  for (const wanted of packages) {
    try {
      desk.say(`Installed ${wanted.written} (${await install(wanted, desk)}).`);
    } catch (error) {
      desk.warn(`${wanted.written} is left as it was. ${describeError(error)}`);
      allWell = false;
    }
  }
  if (packages.length === 0) desk.say("There is nothing to install.");
  return allWell;
}

export function named(typed: string, lists: List[], desk: Desk): Wanted[] {
  const all = lists.flatMap((list) => list.packages);
  const { identity } = parseSource(typed, desk.typedIn);
  const found = all.filter(({ source }) => [identity, `npm:${typed}`].includes(source.identity));
  if (found.length > 0) return found;
  const files = lists.map(({ file }) => file).join(" or ");
  const hint = didYouMean(
    typed,
    all.map(({ written }) => written),
  );
  throw new Error(`${typed} is not listed in ${files}.${hint} \`brine list\` shows what is.`);
}

export function describe(lists: List[], workspace: string): string {
  const used = inUse(lists.flatMap((list) => list.packages));
  function stateOf(wanted: Wanted): string {
    try {
      const copy = installed(workspace, wanted);
      if (!copy) return "not installed: run `brine install`";
      return `${copy.revision}  ${used.includes(wanted) ? copy.folder : "replaced by a later line"}`;
    } catch (error) {
      return describeError(error);
    }
  }
  const parts = lists
    .filter(({ packages }) => packages.length > 0)
    .map(({ file, packages }) => {
      return `${file}\n${columns(packages.map((each) => [`  ${each.written}`, stateOf(each)]))}`;
    });
  return parts.join("\n\n") || "No packages. Add one with `brine install <source>`.";
}
