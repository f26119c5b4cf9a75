// The two lists of packages: `packages` in the user's config, and in a project's.
import { existsSync, mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { configFiles } from "../../config/config.ts";
import { editConfig } from "../../config/edit-config.ts";
import type { Env } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";
import { findEntry } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { parseSettings } from "../../lib/settings.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { packageSettings } from "./settings.ts";
import type { Wanted } from "./shelf.ts";
import { parseSource } from "./source.ts";

export interface List {
  scope: string;
  file: string;
  /** Its lines as they stand, with those that cannot be read. */
  lines: string[];
  packages: Wanted[];
  problems: string[];
}

export function userList(workspace: string, env: Env): List {
  const names = configFiles(workspace).map((path) => basename(path));
  return read("user", findEntry(workspace, ...names) ?? join(workspace, "config.user.yaml"), env);
}

/** No environment is passed, so that a project cannot send a secret out in an address. */
export function projectList(root: string): List {
  const folder = join(root, ".brine");
  return read(root, findEntry(folder, "config.yaml", "config.yml") ?? join(folder, "config.yaml"));
}

function read(scope: string, file: string, env?: Env): List {
  const text = existsSync(file) ? readTextFile(file) : "";
  // The other keys are someone else's to warn of.
  const linesWith = (env?: Env) =>
    parseSettings(text, file, z.looseObject(packageSettings), { env, warn() {} }).packages;
  const list: List = { scope, file, lines: linesWith(), packages: [], problems: [] };
  for (const [index, line] of linesWith(env).entries()) {
    try {
      const source = parseSource(line, dirname(file));
      list.packages.push({ written: list.lines[index] ?? line, source, scope });
    } catch (error) {
      list.problems.push(`${file}: ${describeError(error)}`);
    }
  }
  return list;
}

export async function saveList(workspace: string, { scope, file }: List, lines: string[]) {
  if (scope !== "user" && !isInside(scope, realPath(file))) {
    throw new Error(`${file} is a link that leads out of the project. Make it an ordinary file.`);
  }
  mkdirSync(dirname(file), { recursive: true });
  await editConfig(workspace, [[["packages"], lines]], file);
}

/** Of two that are the same package, the later counts. */
export function inUse(packages: Wanted[]): Wanted[] {
  return [...new Map(packages.map((each) => [each.source.identity, each])).values()];
}
