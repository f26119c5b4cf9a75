// The archive: a manifest, then `workspace/` and `outside/<number>/`, then a closing record.
import { posix } from "node:path";
import * as z from "zod";
import { folderSettings } from "../../config/folders.ts";

export const VERSION = 1;
export const MANIFEST = "manifest.json";
export const CLOSING = "closing.json";

/** A folder that the config, or a link, has moved out of the workspace. */
const outside = z.object({
  /** As written in the config, so it may be relative to the workspace. */
  path: z.string(),
  /** The workspace reaches it through a link, and `path` is where that leads. */
  linked: z.boolean(),
  /** The config keys that point into this folder, each with its path inside the folder. */
  settings: z.partialRecord(z.object(folderSettings).keyof(), z.string()),
});
export type Outside = z.infer<typeof outside>;

export const manifest = z.object({
  format: z.literal("brine-backup"),
  version: z.literal(VERSION),
  brine: z.string(),
  created: z.iso.datetime(),
  workspace: z.string(),
  secrets: z.boolean(),
  /** The secret files that were left out, from the top of the workspace and from `.state`. */
  withheld: z.array(z.string()),
  outside: z.array(outside),
});
export type Manifest = z.infer<typeof manifest>;

export const closing = z.object({
  files: z.int(),
  /** The links that led out of their folder at backup time. A restore refuses any other that does. */
  outward: z.array(z.string()),
});
export type Closing = z.infer<typeof closing>;

/** Whether the link with this name in the archive leads out of the folder that it was saved with. */
export function leadsOut(name: string, target: string): boolean {
  const within = name.replace(/^(workspace|outside\/\d+)\//, "");
  const reached = posix.join(posix.dirname(within), target.replaceAll("\\", "/"));
  return /^([/\\]|[a-z]:)/i.test(target) || /^\.\.($|\/)/.test(reached);
}
