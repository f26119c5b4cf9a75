// Where installed packages are kept: in the workspace's .state, which no tool may write to.
import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { parseJson } from "../../lib/json.ts";
import type { Source } from "./source.ts";

export const RECORD = "installed.json";
export const VERSION = 1;
const record = z.object({ version: z.literal(VERSION), revision: z.string() });

export interface Wanted {
  /** As it is written in the config, or was typed. */
  written: string;
  source: Source;
  /** Who wants it: "user", a project's folder, or "run". Each has a copy of its own. */
  scope: string;
}

export const shelfOf = (workspace: string) => join(workspace, ".state", "packages");

/** Named after the pin too, so that a config which asks for another version never gets this one. */
export function slotOf(workspace: string, { source, scope }: Wanted): string {
  const name = basename(source.identity)
    .replace(/^npm:|[^\w-]/g, "")
    .slice(0, 40);
  const key = hash("sha256", JSON.stringify([scope, source.identity, source.pin ?? ""]));
  return join(shelfOf(workspace), `${name}-${key.slice(0, 12)}`);
}

/** After a crash in the middle of a swap, this is the old copy. */
export function findCopy(workspace: string, wanted: Wanted): string | undefined {
  const slot = slotOf(workspace, wanted);
  return [slot, `${slot}.old`].find((each) => existsSync(join(each, RECORD)));
}

/** Undefined if it is not installed. */
export function installed(workspace: string, wanted: Wanted) {
  const found = findCopy(workspace, wanted);
  if (!found) return undefined;
  const { data } = record.safeParse(parseJson(readFileSync(join(found, RECORD), "utf8")));
  if (!data) throw new Error("Its copy is damaged, or is a newer Brine's. Run `brine update`.");
  return { folder: join(found, "package"), revision: data.revision };
}
