// Copies what instructs an agent out of the user's workspace, and nothing that it has stored.

import { copyFileSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Folders } from "../src/config/folders.ts";
import { findEntry } from "../src/lib/paths.ts";
import { isInside, realPath } from "../src/lib/real-path.ts";

const FILES = ["BOOTSTRAP.md", "AGENTS.md", "MEMORY_SOP.md", "models.json"];
/** With this, the copy treats default files as the workspace does: one that was deleted stays so. */
const MANIFEST = join(".state", "scaffold.json");

export function copyInstructions(from: Folders, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const name of FILES) {
    const file = findEntry(from.workspace, name);
    if (file) copy(file, join(to, name));
  }
  copy(join(from.workspace, MANIFEST), join(to, MANIFEST));
  copy(from.agents_path, join(to, "agents"));
  copy(from.prompts_path, join(to, "prompts"));
  copy(from.skills_path, join(to, "skills"));
}

/**
 * Follows links, so that an agent cannot change the original through one. Within a folder it copies
 * only Markdown and a skill's own files. `above` holds the real paths of the enclosing folders.
 */
function copy(from: string, to: string, above: string[] = []): void {
  const stats = statSync(from, { throwIfNoEntry: false });
  if (!stats) return;
  const real = realPath(from);
  const skill = above.find((folder) => findEntry(folder, "SKILL.md"));
  const isInSkill = skill !== undefined && isInside(skill, real);

  if (stats.isFile() && (above.length === 0 || isInSkill || /\.md$/i.test(from))) {
    mkdirSync(dirname(to), { recursive: true });
    copyFileSync(from, to);
  }
  if (!stats.isDirectory() || above.includes(real) || (skill && !isInSkill)) return;
  for (const name of readdirSync(from)) {
    if (!name.startsWith(".")) copy(join(from, name), join(to, name), [...above, real]);
  }
}
