// Where installed packages are kept: in the workspace's .state, which no tool may write to.

import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { parseJson } from "../../lib/json.ts";
import { COMMAND, NAME } from "../../lib/name.ts";
import type { Source } from "./source.ts";

export const RECORD = "installed.json";
export const VERSION = 1;
const record = z.object({ version: z.literal(VERSION), revision: z.string() });

export interface Package {
  /** As it is written in the config, or was typed. */
  written: string;
  source: Source;
  /** "user", a project's folder, or "run" for `-e`. Each scope has its own copy. */
  scope: string;
}

/** Puts the package's name before each warning. */
export function warningsOf({ written }: Package, warn: (text: string) => void) {
  return (text: string) => warn(`${written}: ${text}`);
}

export const packagesFolder = (workspace: string) => join(workspace, ".state", "packages");

/** The name includes the pinned version, so a config that pins another never gets this copy. */
export function folderOf(workspace: string, { source, scope }: Package): string {
  const name = basename(source.identity)
    .replace(/^npm:|[^\w-]/g, "")
    .slice(0, 40);
  const key = hash("sha256", JSON.stringify([scope, source.identity, source.pin ?? ""]));
  return join(packagesFolder(workspace), `${name}-${key.slice(0, 12)}`);
}

/** The installed copy's folder. After a crash in the middle of an update, this is the old copy. */
export function findCopy(workspace: string, pkg: Package): string | undefined {
  const target = folderOf(workspace, pkg);
  return [target, `${target}.old`].find((each) => existsSync(join(each, RECORD)));
}

/** Undefined if it is not installed. */
export function installed(workspace: string, pkg: Package) {
  const found = findCopy(workspace, pkg);
  if (!found) return undefined;
  const { data } = record.safeParse(parseJson(readFileSync(join(found, RECORD), "utf8")));
  if (!data)
    throw new Error(`Its copy is damaged, or is a newer ${NAME}'s. Run \`${COMMAND} update\`.`);
  return { folder: join(found, "package"), revision: data.revision };
}
