// Deleted facts, one file each in memories/.trash/facts/, from which they can be put back.

import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { Refusal } from "../../../http/routes.ts";
import { replaceFile } from "../../../lib/atomic.ts";
import { parseJson } from "../../../lib/json.ts";
import { NAME } from "../../../lib/name.ts";
import { entriesOf } from "../../../lib/paths.ts";

const VERSION = 1;

const stored = z.object({
  version: z.literal(VERSION),
  time: z.iso.datetime(),
  /** In the memories folder. */
  path: z.string(),
  lines: z.array(z.string()),
  line: z.int().min(1),
  text: z.string(),
  under: z.array(z.string()),
  /** For a learned memory on which an axiom depended: its id. */
  distilled: z.string().optional(),
});
export type Trashed = z.infer<typeof stored>;

export function factTrash(trash: string) {
  const folder = join(trash, "facts");
  const fileOf = (id: string) => join(folder, `${id}.json`);
  const parse = (id: string) => stored.safeParse(parseJson(readFileSync(fileOf(id), "utf8"))).data;

  return {
    /** Returns its id. */
    add(fact: Omit<Trashed, "version">): string {
      const id = `${Date.parse(fact.time)}-${randomUUID().slice(0, 8)}`;
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      replaceFile(fileOf(id), JSON.stringify({ version: VERSION, ...fact }), 0o600);
      return id;
    },

    read(id: string): Trashed {
      if (!existsSync(fileOf(id))) throw new Refusal(404, "That fact is no longer in the trash.");
      const fact = parse(id);
      if (fact) return fact;
      throw new Refusal(409, `${fileOf(id)} is damaged, or is from a newer ${NAME}.`);
    },

    /** Newest first. A damaged file must not hide the others. */
    all() {
      const ids = entriesOf(folder).flatMap((name) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []);
      return ids.reverse().flatMap((id) => {
        const fact = parse(id);
        return fact ? { id, ...fact } : [];
      });
    },

    remove: (id: string) => rmSync(fileOf(id), { force: true }),
  };
}
