// How outside text passes through files: which of them hold some, and which instruct a later turn.
import { existsSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import type { FileUse } from "../../core/file-use.ts";
import type { Outside } from "../../core/outside.ts";
import { ancestorsOf, findEntry } from "../../lib/paths.ts";
import { isInside, isLink, realPath } from "../../lib/real-path.ts";
import type { Marks } from "./marks.ts";

const SAVED: Outside = { source: "a file that was saved after reading some", relayed: true };
const RECEIVED: Outside = { source: "a received file" };

/** What Brine, or another agent that works in the same folder, reads as instructions. */
const INSTRUCTIONS =
  /(^|\/)((agents?|claude|gemini|skill|soul|bootstrap|copilot-instructions)(\.\w+)?\.md|\.cursorrules)$|(^|\/)\.(brine|agents|claude|cursor|pi)\//i;

/** What a call takes in by reading this real path. */
export function outsideAt(real: string, cwd: string, marks: Marks): Outside | undefined {
  if (marks.all().has(real)) return SAVED;
  return isInside(join(realPath(cwd), "received"), real) ? RECEIVED : undefined;
}

/** What a search takes in by showing these paths. Only the last name of each can be a link. */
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

/** `folders` are those of skills, templates, jobs and notes, wherever they are. */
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
