// The record of where a fork came from, which `steps upgrade` needs to find what has changed since.

import { parse, stringify } from "yaml";
import * as z from "zod";
import { messageOf, StepsError } from "../errors.ts";

export const ORIGIN_FILE = "forked-from.yaml";

const VERSION = 1;
const HEADER = "# Written by the course's `pnpm steps eject` and `upgrade`. Commit it as it is.\n";

const originSchema = z.object({
  /** Null if the course had no git history. */
  commit: z
    .string()
    .regex(/^[\da-f]{40,64}$/, "Expected a commit's full id")
    .nullable(),
  /** Whether the course had uncommitted changes on top of that commit. */
  uncommitted: z.boolean(),
  name: z.string(),
  without: z.array(z.string()),
});
export type Origin = z.infer<typeof originSchema>;

export function formatOrigin({ commit, uncommitted, name, without }: Origin): string {
  return HEADER + stringify({ version: VERSION, commit, uncommitted, name, without });
}

export function parseOrigin(text: string): Origin {
  try {
    const written = z.looseObject({ version: z.int().positive() }).parse(parse(text));
    if (written.version <= VERSION) return originSchema.parse(written);
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new StepsError(`${ORIGIN_FILE} cannot be read. Restore it with git.\n${cause}`);
  }
  throw new StepsError(`${ORIGIN_FILE} is from a newer course. Run \`git pull\` in this one.`);
}
