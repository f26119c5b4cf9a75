// What `carry` remembers between runs, kept in the git folder so that it is never committed.

import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { StepsError } from "../errors.ts";
import { readText } from "../files.ts";
import { gitFolder } from "../git.ts";

const carriedFileSchema = z.object({
  /** The earlier step's file when it was last carried; absent if its deletion was carried. */
  version: z.object({ base64: z.string(), executable: z.boolean() }).optional(),
  /** The two steps' committed files at that time. */
  sourceCommitted: z.string(),
  targetCommitted: z.string(),
  /** Whether the carry left the later step's file different from its committed one. */
  changedTarget: z.boolean(),
});

const memorySchema = z.object({
  /** By the name of the earlier step, then by path. */
  carried: z.record(z.string(), z.record(z.string(), carriedFileSchema)),
  /** Files that were given conflict markers, relative to the root. */
  conflicts: z.array(z.string()),
});

export type CarriedFile = z.infer<typeof carriedFileSchema>;
export type Memory = z.infer<typeof memorySchema>;

function memoryFile(root: string): string {
  return join(gitFolder(root), "steps-carry.json");
}

export function loadMemory(root: string): Memory {
  const file = memoryFile(root);
  const text = readText(file);
  if (text === undefined) return { carried: {}, conflicts: [] };
  try {
    return memorySchema.parse(JSON.parse(text));
  } catch {
    throw new StepsError(`${file} is damaged. Delete it, and carry starts from the last commit.`);
  }
}

export function saveMemory(root: string, memory: Memory): void {
  const file = memoryFile(root);
  writeFileSync(`${file}.new`, JSON.stringify(memory));
  renameSync(`${file}.new`, file);
}
