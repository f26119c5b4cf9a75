// config.runtime.yaml, where Brine keeps the settings that it changes. The user's file is never written.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import * as z from "zod";
import { replaceFile } from "../lib/atomic.ts";
import { fileCache } from "../lib/file-cache.ts";
import { takingTurns } from "../lib/in-turn.ts";
import { lastGood } from "../lib/last-good.ts";
import { NAME } from "../lib/name.ts";
import { realPath } from "../lib/real-path.ts";
import { parseSettings, type Reading } from "../lib/settings.ts";
import { readTextFile } from "../lib/text-file.ts";
import { withPlainSpaces } from "../lib/yaml.ts";

const VERSION = 1;
const OPENING = `# ${NAME} writes this file. Your own settings belong in config.user.yaml.\nversion: ${VERSION}\n`;

const savedRule = z.object({
  allow: z.string(),
  /** If set, the rule applies only to this job, and only while the job has this stamp. */
  job: z.string().optional(),
  stamp: z.string().optional(),
});
export type SavedRule = z.infer<typeof savedRule>;

/** What the owner has decided about one person. */
const person = z.object({
  /** The name that the owner knows them by. */
  name: z.string().optional(),
  /** `removed` outweighs `allowed_user_ids`. */
  access: z.enum(["invited", "admitted", "removed"]).optional(),
});

const invite = z.object({
  /** The SHA-256 of its code. */
  hash: z.string(),
  name: z.string().optional(),
  expires: z.iso.datetime({ offset: true }),
  /** The identity of the owner who made it. */
  by: z.string(),
  /** The identity of whoever has used it. */
  used_by: z.string().optional(),
});
export type Invite = z.infer<typeof invite>;

const schema = z.looseObject({
  version: z.int().max(VERSION, `is that of a newer ${NAME}. Upgrade to use this file`).optional(),
  owners: z.array(z.string()).default([]),
  admins: z.array(z.string()).default([]),
  people: z.record(z.string(), person).default({}),
  invites: z.array(invite).default([]),
  routing: z
    .object({ bindings: z.array(z.object({ agent: z.string(), value: z.string() })).default([]) })
    .prefault({}),
  default_delivery_source: z.string().optional(),
  /** The zones that people have set for themselves, by identity. */
  timezones: z.record(z.string(), z.string()).default({}),
  saved_rules: z.array(savedRule).default([]),
});
export type Settings = z.infer<typeof schema>;

export type Runtime = ReturnType<typeof runtimeConfig>;

export function runtimeConfig(workspace: string, reading: Reading) {
  const file = join(workspace, "config.runtime.yaml");
  // No environment is passed: an admin writes patterns here, and `${NAME}` would show them a key.
  const parse = (text: string) => parseSettings(text, file, schema, { warn: reading.warn });
  const cached = fileCache(() => parse(readTextFile(file)));
  const inTurn = takingTurns(join(workspace, ".state", "runtime.lock"));
  const empty = schema.parse({});
  const read = lastGood(() => (existsSync(file) ? cached(file) : empty), reading);

  /** Sets the keys that `edit` returns. Other keys, and comments, stay as they are. */
  async function change(edit: (old: Settings) => Partial<Settings>): Promise<void> {
    await inTurn(async () => {
      const text = existsSync(file) ? readTextFile(file) : OPENING;
      const changes = edit(parse(text));
      const document = parseDocument(withPlainSpaces(text), { schema: "failsafe" });
      for (const [key, value] of Object.entries(changes)) document.set(key, value);
      const written = document.toString({ lineWidth: 0 });
      // Validate before writing, or the next start would fail.
      parse(written);
      replaceFile(realPath(file), written, 0o600);
    });
  }

  return { read: () => read(file), change };
}
