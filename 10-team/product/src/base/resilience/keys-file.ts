// Reads keys.json, which is `{version, profiles}`, or just the list of profiles.

import * as z from "zod";
import { PROVIDER_NAMES } from "../../core/providers.ts";
import { NAME } from "../../lib/name.ts";
import { parseSettings, type Reading, readJsonText } from "../../lib/settings.ts";

const profiles = z.array(
  z.object({
    name: z.string().optional(),
    provider: z.enum(PROVIDER_NAMES).default("anthropic"),
    api_key: z.string().optional(),
    base_url: z.url({ protocol: /^https?$/ }).optional(),
    workspace_id: z.string().optional(),
  }),
);

const whole = z.object({
  version: z.int().max(1, `is from a newer ${NAME}`).optional(),
  profiles: profiles.default([]),
});

export function readKeysFile(file: string, reading: Reading): z.infer<typeof profiles> {
  const text = readJsonText(file);
  if (!text.trimStart().startsWith("[")) return parseSettings(text, file, whole, reading).profiles;

  const withKeys = (list: unknown) =>
    [list].flat().map((item) => (typeof item === "string" ? { api_key: item } : item));
  return parseSettings(text, file, profiles, { ...reading, complete: withKeys });
}
