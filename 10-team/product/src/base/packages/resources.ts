// Gathers the resources of every package at start. Only a source given with `-e` is downloaded.

import { existsSync, statSync } from "node:fs";
import type { Options } from "../../cli/arguments.ts";
import type { Env } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";
import { COMMAND } from "../../lib/name.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { Project } from "../../workspace/project/index.ts";
import { contentsOf, eachKind, type Resources } from "./contents.ts";
import { installed, type Package, warningsOf } from "./installed.ts";
import { inUse, listsOf } from "./lists.ts";
import { isScript, isTarball, parseSource } from "./source.ts";

export async function gather(options: Options, terminal: Terminal, project: Project, env: Env) {
  const { workspace, typedIn } = options;
  const { warn } = terminal.screen;
  const fromFlags = options.extensions.map((written) => {
    return { written, source: parseSource(written, typedIn), scope: "run" };
  });
  const lists = listsOf(workspace, project, env);
  for (const problem of lists.flatMap((list) => list.problems)) warn(problem);

  const found: Resources[] = [];
  const needed: string[] = [];
  for (const pkg of inUse([...lists.flatMap((list) => list.packages), ...fromFlags])) {
    const isNeeded = pkg.scope === "run";
    try {
      const contents = isNeeded
        ? await forOneRun(pkg, workspace, terminal)
        : installedContents(workspace, pkg, warn);
      found.push(contents);
      if (isNeeded) needed.push(...contents.extensions);
    } catch (error) {
      // An extension from -e may be a guard, so Brine must not start without it.
      if (isNeeded) throw new Error(`-e ${pkg.written}: ${describeError(error)}`);
      warn(`The package ${pkg.written} is left out. ${describeError(error)}`);
    }
  }
  return { ...eachKind((kind) => found.flatMap((resources) => resources[kind])), needed };
}

export function installedContents(workspace: string, pkg: Package, warn: (text: string) => void) {
  const copy = installed(workspace, pkg);
  if (!copy) throw new Error(`It is not installed. Run \`${COMMAND} install\`.`);
  return contentsOf(copy.folder, warningsOf(pkg, warn));
}

/** Local files are used where they are, so that their author sees each edit. */
async function forOneRun(pkg: Package, workspace: string, terminal: Terminal) {
  const { changingPackages, install, nothingAt } = await import("./install.ts");
  const { kind, place } = pkg.source;
  if (kind !== "path" || isTarball(place)) {
    await changingPackages(workspace, terminal, (context) => install(pkg, context));
    return installedContents(workspace, pkg, () => {});
  }
  if (!existsSync(place)) throw new Error(nothingAt(place));
  if (statSync(place).isDirectory())
    return contentsOf(place, warningsOf(pkg, terminal.screen.warn));
  if (!isScript(place)) throw new Error("An extension is a .ts or .js file.");
  return eachKind((kind) => (kind === "extensions" ? [place] : []));
}
