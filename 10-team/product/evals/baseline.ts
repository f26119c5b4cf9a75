// The saved run that later runs are compared with: one JSON file.

import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import * as z from "zod";
import { replaceFile } from "../src/lib/atomic.ts";
import { isMap, parseJson } from "../src/lib/json.ts";
import { NAME } from "../src/lib/name.ts";
import { realPath } from "../src/lib/real-path.ts";
import { readTextFile } from "../src/lib/text-file.ts";

const VERSION = 1;
export const MOST_REPEATS = 100;

/** `calls`, `usd` and `unpricedTokens` are the totals of its `runs`. */
const score = z
  .object({
    fingerprint: z.string(),
    runs: z.int().min(1).max(MOST_REPEATS),
    passed: z.int().min(0),
    calls: z.int().min(0),
    usd: z.number().min(0),
    unpricedTokens: z.number().min(0),
  })
  .refine(({ runs, passed }) => passed <= runs, "has more passes than runs");

const schema = z.object({
  version: z.literal(VERSION),
  time: z.iso.datetime({ offset: true }),
  model: z.string(),
  agent: z.string(),
  shell: z.enum(["sandboxed", "unsandboxed", "none"]),
  tasks: z.record(z.string(), score),
});

export type Score = z.infer<typeof score>;
export type Baseline = Omit<z.infer<typeof schema>, "version">;

export function readBaseline(file: string): Baseline {
  const stored = parseJson(readTextFile(file));
  if (isMap(stored) && Number(stored.version) > VERSION) {
    throw new Error(`${file} was written by a newer ${NAME}. Upgrade to use it.`);
  }
  const { data, error } = schema.safeParse(stored);
  if (data) return data;
  const [first] = error.issues;
  const cause = isMap(stored) ? `${first?.path.join(".")}: ${first?.message}` : "not a JSON object";
  throw new Error(`${file} is not a saved run, or is damaged (${cause}). Restore or delete it.`);
}

export function writeBaseline(file: string, baseline: Baseline): void {
  const tasks = Object.entries(baseline.tasks).sort(([first], [second]) =>
    first < second ? -1 : 1,
  );
  const stored = { version: VERSION, ...baseline, tasks: Object.fromEntries(tasks) };
  mkdirSync(dirname(file), { recursive: true });
  replaceFile(realPath(file), `${JSON.stringify(stored, null, 2)}\n`);
}
