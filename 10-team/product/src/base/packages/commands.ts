// The subcommands `install`, `remove`, `update` and `list`. A package is installed before the
// config lists it, and unlisted before it is deleted, so a crash never leaves a listed one missing.

import { dirname, join, relative, sep } from "node:path";
import type { Options } from "../../cli/arguments.ts";
import { columns } from "../../lib/columns.ts";
import { loadEnv } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";
import { COMMAND } from "../../lib/name.ts";
import { didYouMean } from "../../lib/nearest.ts";
import { realPath } from "../../lib/real-path.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { findRoot, openProject } from "../../workspace/project/index.ts";
import { changingPackages, type InstallContext, install, uninstall } from "./install.ts";
import { findCopy, folderOf, installed, type Package } from "./installed.ts";
import { inUse, type List, listsOf, projectList, saveList, userList } from "./lists.ts";
import { parseSource } from "./source.ts";

export interface Request {
  name: "install" | "remove" | "update" | "list";
  /** The source on the command line. */
  typed?: string;
  local?: boolean;
}

/** Returns the exit code. */
export async function run({ name, typed, local }: Request, options: Options, terminal: Terminal) {
  const { workspace, typedIn } = options;
  const { warn } = terminal.screen;
  const say = (text: string) => terminal.screen.write(`${text}\n`);
  const env = loadEnv(terminal.host.env, options.envFiles, warn);

  if (typed !== undefined && name !== "update") {
    await changingPackages(workspace, terminal, async (context) => {
      const list = local ? projectList(rootOf(options)) : userList(workspace, env);
      say(await (name === "install" ? add : remove)(typed, typedIn, list, context));
    });
    if (local && name === "install") say("It is used once the project is trusted.");
    return 0;
  }

  const ui = name === "list" ? undefined : terminal.ui;
  const project = await openProject(options, { ui, warn });
  function readLists(): List[] {
    const lists = listsOf(workspace, project, env);
    for (const problem of lists.flatMap((list) => list.problems)) warn(problem);
    return lists;
  }
  if (name === "list") {
    say(describe(readLists(), workspace));
    return 0;
  }
  return await changingPackages(workspace, terminal, async (context) => {
    const lists = readLists().slice(local ? 1 : 0);
    const all = typed ? named(typed, typedIn, lists) : lists.flatMap((list) => list.packages);
    const toFetch = all.filter((pkg) => name === "update" || !findCopy(workspace, pkg));
    let failed = lists.some(({ problems }) => problems.length > 0);
    for (const pkg of toFetch) {
      try {
        say(`Installed ${pkg.written} (${await install(pkg, context)}).`);
      } catch (error) {
        warn(`${pkg.written} is left as it was. ${describeError(error)}`);
        failed = true;
      }
    }
    if (toFetch.length === 0) say("There is nothing to install.");
    return failed ? 1 : 0;
  });
}

function rootOf(options: Options): string {
  const [cwd, workspace] = [realPath(options.cwd), realPath(options.workspace)];
  const root = findRoot(cwd, workspace) ?? cwd;
  if (join(root, ".brine") !== workspace) return root;
  throw new Error(`${root} is not a project. Run this in one, or leave out -l.`);
}

async function add(typed: string, typedIn: string, list: List, context: InstallContext) {
  const { workspace } = context;
  const source = parseSource(typed, typedIn);
  // A project's config is shared with others, so a path in it is relative to that file.
  const nearby = relative(dirname(list.file), source.place).replaceAll(sep, "/");
  const path = list.scope === "user" ? source.place : nearby.replace(/^(?!\.\.\/|\w:)/, "./");
  const pkg = { written: source.kind === "path" ? path : typed.trim(), source, scope: list.scope };
  const earlier = list.packages.filter((each) => each.source.identity === source.identity);
  const replaced = earlier.filter((each) => folderOf(workspace, each) !== folderOf(workspace, pkg));

  const brings = await install(pkg, context).catch((error) => {
    const problem = `${pkg.written} was not installed, and nothing has changed.`;
    throw new Error(`${problem} ${describeError(error)}`);
  });
  const isEarlier = (line: string) => earlier.some(({ written }) => written === line);
  const lines = list.lines.map((line) => (isEarlier(line) ? pkg.written : line));
  await saveList(workspace, list, [...new Set([...lines, pkg.written])]);
  for (const old of replaced) uninstall(workspace, old);
  return `Installed ${pkg.written} (${brings}), and listed it in ${list.file}.`;
}

async function remove(typed: string, typedIn: string, list: List, context: InstallContext) {
  // An invalid line can be removed too.
  const asWritten = list.packages.filter(({ written }) => written === typed);
  const removed = list.lines.includes(typed) ? asWritten : named(typed, typedIn, [list]);
  const gone = [typed, ...removed.map(({ written }) => written)];
  const kept = list.lines.filter((line) => !gone.includes(line));
  await saveList(context.workspace, list, kept);
  for (const pkg of removed) uninstall(context.workspace, pkg);
  return `Removed ${gone.at(-1)} from ${list.file}.`;
}

function named(typed: string, typedIn: string, lists: List[]): Package[] {
  const all = lists.flatMap((list) => list.packages);
  const { identity } = parseSource(typed, typedIn);
  const found = all.filter(({ source }) => [identity, `npm:${typed}`].includes(source.identity));
  if (found.length > 0) return found;
  const files = lists.map(({ file }) => file).join(" or ");
  const names = all.map(({ written }) => written);
  const hint = didYouMean(typed, names);
  throw new Error(`${typed} is not listed in ${files}.${hint} \`${COMMAND} list\` shows what is.`);
}

function describe(lists: List[], workspace: string): string {
  const used = inUse(lists.flatMap((list) => list.packages));
  function stateOf(pkg: Package): string {
    try {
      const copy = installed(workspace, pkg);
      if (!copy) return `not installed: run \`${COMMAND} install\``;
      return `${copy.revision}  ${used.includes(pkg) ? copy.folder : "replaced by a later line"}`;
    } catch (error) {
      return describeError(error);
    }
  }
  const rowOf = (pkg: Package): [string, string] => [`  ${pkg.written}`, stateOf(pkg)];
  const parts = lists
    .filter(({ packages }) => packages.length > 0)
    .map(({ file, packages }) => `${file}\n${columns(packages.map(rowOf))}`);
  return parts.join("\n\n") || `No packages. Add one with \`${COMMAND} install <source>\`.`;
}
