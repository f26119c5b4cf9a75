// Where the workspace keeps things. Config can move a folder, and prompts can name one.

import * as z from "zod";
import { resolvePath } from "../lib/paths.ts";
import { NEEDS_RESTART } from "../lib/settings.ts";

const folder = (usual: string) => z.string().default(usual).meta(NEEDS_RESTART);

export const folderSettings = {
  agents_path: folder("agents"),
  skills_path: folder("skills"),
  history_path: folder(".history"),
  prompts_path: folder("prompts"),
  logging_path: folder(".logs"),
  crons_path: folder("crons"),
  memories_path: folder("memories"),
};

type Key = keyof typeof folderSettings;
export type Folders = Record<Key | "workspace", string>;

export function foldersOf(workspace: string, config: Record<Key, string>): Folders {
  const keys = Object.keys(folderSettings) as Key[];
  const paths = keys.map((key) => [key, resolvePath(workspace, config[key])]);
  return { workspace, ...Object.fromEntries(paths) };
}

/** Replaces `{{skills_path}}` and its like. Any other `{{name}}` is the author's own text. */
export function fillIn(text: string, folders: Folders): string {
  const paths = new Map(Object.entries(folders));
  return text.replace(
    /\{\{ ?(\w+) ?\}\}/g,
    (whole, name) => paths.get(name.toLowerCase()) ?? whole,
  );
}
