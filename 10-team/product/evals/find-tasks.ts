// Loads the tasks: those in evals/tasks/, and those in each feature's own evals/ folder.

import { hash } from "node:crypto";
import { globSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod";
import { describeError } from "../src/lib/errors.ts";
import { PRODUCT_FOLDER } from "../src/lib/installation.ts";
import { unknownName } from "../src/lib/nearest.ts";
import type { Task } from "./task.ts";

const TASK_FILES = ["evals/tasks/**/*.eval.ts", "src/features/*/evals/**/*.eval.ts"];

export interface NamedTask extends Task {
  name: string;
  /** A hash of the task. A task that has changed is not compared with its saved score. */
  fingerprint: string;
}

const isInner = (path: string) => !isAbsolute(path) && !path.split(/[/\\]/).includes("..");
const files = z
  .record(z.string(), z.string())
  .refine((all) => Object.keys(all).every(isInner), "must have relative paths, with no ..");

/** Checked at run time too, since Node does not check types, and a mistake here costs money. */
const taskSchema = z.strictObject({
  messages: z.array(z.string().trim().min(1)).min(1),
  files: files.optional(),
  workspace: files.optional(),
  pages: z.record(z.string().startsWith("/"), z.string()).optional(),
  config: z.looseObject({}).optional(),
  now: z.iso.datetime({ offset: true, error: "must be like 2031-01-31T09:30:00Z" }).optional(),
  shell: z.union([z.literal(true), z.string()]).optional(),
  check: z.custom<Task["check"]>((value) => typeof value === "function", "must be a function"),
});

export async function findTasks(root = PRODUCT_FOLDER): Promise<NamedTask[]> {
  const fileOf = new Map<string, string>();
  const all: NamedTask[] = [];
  for (const path of globSync(TASK_FILES, { cwd: root }).sort()) {
    const file = join(root, path);
    try {
      for (const task of parseTasks((await import(pathToFileURL(file).href)).default)) {
        const other = fileOf.get(task.name);
        if (other) throw new Error(`${other} has a task "${task.name}" too. Rename one.`);
        fileOf.set(task.name, file);
        all.push(task);
      }
    } catch (cause) {
      throw new Error(`${file}${lineOf(cause, file)}: ${describeError(cause)}`, { cause });
    }
  }
  return all;
}

/** Such as ":12", or "" if unknown. Only the stack says where a syntax error is. */
function lineOf(error: unknown, file: string): string {
  const [, rest] = String(Object(error).stack).split(file);
  return rest?.match(/^:\d+/)?.[0] ?? "";
}

/** Validates what a file of tasks exports. */
export function parseTasks(exported: unknown): NamedTask[] {
  if (!exported) throw new Error("It must export its tasks as its default.");
  return Object.entries(exported).map(([name, written]) => {
    if (!/^[a-z\d]+(-[a-z\d]+)*$/.test(name)) {
      throw new Error(`"${name}" cannot name a task. Use lower-case letters, digits and hyphens.`);
    }
    const { data: task, error } = taskSchema.safeParse(written);
    if (error) throw new Error(`The task ${name} is wrong.\n${z.prettifyError(error)}`);
    // Spaces, commas and semicolons are left out, so that a formatter changes no fingerprint.
    const check = String(task.check).replace(/[\s,;]/g, "");
    const fingerprint = hash("sha256", JSON.stringify({ ...task, check })).slice(0, 12);
    return { ...task, name, fingerprint };
  });
}

/** The tasks whose name holds any of the words. With no words, all. */
export function chooseTasks(tasks: NamedTask[], words: string[]): NamedTask[] {
  const matches = (name: string, word: string) => name.includes(word.toLowerCase());
  const names = tasks.map(({ name }) => name);
  const stray = words.find((word) => !names.some((name) => matches(name, word)));
  if (stray !== undefined) throw new Error(unknownName("task", stray, names));
  if (words.length === 0) return tasks;
  return tasks.filter(({ name }) => words.some((word) => matches(name, word)));
}
