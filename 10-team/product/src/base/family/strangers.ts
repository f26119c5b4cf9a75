// The strangers who have written, and whether the owner has been told. None of their messages is kept.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { replaceFile } from "../../lib/atomic.ts";
import { fileCache } from "../../lib/file-cache.ts";
import { takingTurns } from "../../lib/in-turn.ts";
import { parseJson } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";

const VERSION = 1;
const MOST_KEPT = 200;

const stranger = z.object({
  identity: z.string(),
  /** Their own choice, made plain. */
  name: z.string(),
  /** Unset if they have written only in groups. */
  chat: z.string().optional(),
  /** When and where the owner was told. */
  told: z.object({ at: z.iso.datetime(), platform: z.string(), chat: z.string() }).optional(),
  ignored: z.boolean().optional(),
});
export type Stranger = z.infer<typeof stranger>;

const schema = z.object({ version: z.literal(VERSION), strangers: z.array(stranger) });

export const noticeId = (identity: string) => `stranger:${identity}`;

export function openStrangers(workspace: string) {
  const file = join(workspace, ".state", "strangers.json");
  const inTurn = takingTurns(join(workspace, ".state", "strangers.lock"));
  const cached = fileCache(() => {
    const { data } = schema.safeParse(parseJson(readFileSync(file, "utf8")));
    if (data) return data.strangers;
    throw new Error(`${file} is damaged, or is from a newer ${NAME}. Upgrade, or delete it.`);
  });

  /** Oldest first. */
  const all = () => (existsSync(file) ? cached(file) : []);
  const get = (identity: string) => all().find((each) => each.identity === identity);

  /** Adds a stranger, or changes some of their fields. */
  async function save(identity: string, fields: Partial<Stranger>): Promise<void> {
    await inTurn(async () => {
      const others = all().filter((each) => each.identity !== identity);
      if (others.length >= MOST_KEPT) {
        // A flood must not push out those whom the owner has dealt with, or they would be news again.
        const untold = others.findIndex(({ told, ignored }) => !told && !ignored);
        others.splice(Math.max(untold, 0), 1);
      }
      const strangers = [...others, { identity, name: "", ...get(identity), ...fields }];
      replaceFile(file, JSON.stringify({ version: VERSION, strangers }), 0o600);
    });
  }

  return { all, get, save };
}
