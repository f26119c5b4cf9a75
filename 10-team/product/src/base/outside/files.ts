// Which files hold outside text, and which files become instructions for a later turn.

import { existsSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import type { FileUse } from "../../core/file-use.ts";
import type { Outside } from "../../core/outside.ts";
import { ancestorsOf, findEntry } from "../../lib/paths.ts";
import { isInside, isLink, realPath } from "../../lib/real-path.ts";
import type { App } from "../app.ts";
import type { Marks } from "./marks.ts";

const SAVED: Outside = { source: "a file that was saved after reading some", relayed: true };
const RECEIVED: Outside = { source: "a received file" };

/** What Brine, or another agent that works in the same folder, reads as instructions. */
const INSTRUCTIONS =
  /(^|\/)((agents?|claude|gemini|skill|soul|bootstrap|copilot-instructions)(\.\w+)?\.md|\.cursorrules)$|(^|\/)\.(brine|agents|claude|cursor|pi)\//i;

/** The outside text that a call takes in by reading this real path, if any. */
export function outsideAt(real: string, cwd: string, marks: Marks): Outside | undefined {
  if (marks.all().has(real)) return SAVED;
  return isInside(join(realPath(cwd), "received"), real) ? RECEIVED : undefined;
}

/** The outside text that a search takes in by showing these paths. A path may end in a link. */
export function outsideAmong(paths: Set<string>, marks: Marks): Outside | undefined {
  const marked = marks.all();
  const isMarked = (path: string) =>
    marked.has(path) || (existsSync(path) && isLink(path) && marked.has(realPath(path)));
  return marked.size > 0 && [...paths].some(isMarked) ? SAVED : undefined;
}

/** The folders that a write to this path would create. Their names are the model's words too. */
export function missingFolders(real: string): string[] {
  return ancestorsOf(real).filter((folder) => folder !== real && !existsSync(folder));
}

/**
 * Looks for the names of marked or received files in the text of a command or an extension's search,
 * since neither reports which files it has read. The first line of `text` is the command.
 */
export function outsideNamedIn(text: string, cwd: string, marks: Marks): Outside | undefined {
  const folder = realPath(cwd);
  // A pattern such as `*.md` names every file that ends in what follows its star.
  const [input = ""] = text.split("\n", 1);
  const endings = input.match(/(?<=\*)[\w.-]*/g) ?? [];
  const isNamed = (name: string) =>
    text.includes(name) || endings.some((end) => name.endsWith(end));
  for (const path of marks.all()) {
    if (isInside(folder, path) && isNamed(basename(path)) && existsSync(path)) return SAVED;
  }
  return /\breceived[/\\]\S/.test(text) ? { ...RECEIVED, relayed: true } : undefined;
}

/** The folders whose files become instructions: skills, prompt templates, jobs and notes. */
export function instructionFolders({ folders, project, extensions, skills }: App): string[] {
  const { skills_path, crons_path, memories_path, prompts_path } = folders;
  const { brought } = extensions;
  const others = [project.promptFolders, brought.prompts, brought.skills].flat();
  const eachSkill = skills.list().map(({ folder }) => folder);
  return [skills_path, crons_path, memories_path, prompts_path, ...others, ...eachSkill];
}

/** Whether a write to this file would instruct later turns. `folders` is `instructionFolders`. */
export function instructsLater({ path, real }: FileUse, cwd: string, folders: string[]): boolean {
  const realCwd = realPath(cwd);
  // Outside the working folder, the tools can write only skills, jobs and notes.
  if (!isInside(realCwd, real)) return true;
  const names = [relative(realCwd, path), relative(realCwd, real)];
  if (names.some((name) => INSTRUCTIONS.test(name.replaceAll(sep, "/")))) return true;
  // A context file may be a link to a file with any name.
  const context = ancestorsOf(realCwd).flatMap(
    (each) => findEntry(each, "AGENTS.override.md", "AGENTS.md", "CLAUDE.md") ?? [],
  );
  return [...folders, ...context].some((each) =>
    isInside(realPath(each).toLowerCase(), real.toLowerCase()),
  );
}
