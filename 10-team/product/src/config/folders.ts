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
  return {
    workspace,
    agents_path: resolvePath(workspace, config.agents_path),
    skills_path: resolvePath(workspace, config.skills_path),
    history_path: resolvePath(workspace, config.history_path),
    prompts_path: resolvePath(workspace, config.prompts_path),
    logging_path: resolvePath(workspace, config.logging_path),
    crons_path: resolvePath(workspace, config.crons_path),
    memories_path: resolvePath(workspace, config.memories_path),
  };
}

/** Replaces `{{skills_path}}` and its like. Any other `{{name}}` is the author's own text. */
export function fillIn(text: string, folders: Folders): string {
  const paths = new Map(Object.entries(folders));
  return text.replace(
    /\{\{ ?(\w+) ?\}\}/g,
    (whole, name) => paths.get(name.toLowerCase()) ?? whole,
  );
}
