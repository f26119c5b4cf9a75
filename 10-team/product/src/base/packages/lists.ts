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
import type { Project } from "../../workspace/project/index.ts";
import type { Package } from "./installed.ts";
import { packageSettings } from "./settings.ts";
import { parseSource } from "./source.ts";

export interface List {
  scope: string;
  file: string;
  /** The list as it is written, including invalid lines. */
  lines: string[];
  packages: Package[];
  problems: string[];
}

/** The user's list, and the project's if it is trusted. */
export function listsOf(workspace: string, { trusted }: Project, env: Env): List[] {
  return [userList(workspace, env), ...(trusted ? [projectList(trusted)] : [])];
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
  // Warnings about the other keys come from the code that reads them.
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

/** If a package is listed twice, the later entry wins. */
export function inUse(packages: Package[]): Package[] {
  return [...new Map(packages.map((each) => [each.source.identity, each])).values()];
}
