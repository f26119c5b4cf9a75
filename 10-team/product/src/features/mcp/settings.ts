// The `mcp` section of the config, and what can be said of a server without starting it.

import * as z from "zod";
import { NEEDS_RESTART } from "../../lib/settings.ts";

const words = z.record(z.string(), z.string()).default({});
const seconds = z.number().positive().max(86_400);
const LONGEST_NAME = 30;

/** Only for a service that does not register clients by itself, or that needs a scope named. */
const oauth = z.object({
  client_id: z.string().optional(),
  client_secret: z.string().optional(),
  client_metadata_url: z.string().optional(),
  scope: z.string().optional(),
  callback_port: z.int().min(1).max(65_535).optional(),
});

const server = z.object({
  /** Other programs' configs have this. Which of `command` and `url` is given says the same. */
  type: z.string().optional(),
  command: z.string().optional(),
  args: z.array(z.string()).default([]),
  env: words,
  cwd: z.string().optional(),
  url: z.string().optional(),
  headers: words,
  oauth: oauth.optional(),
  enabled: z.boolean().default(true),
  timeout_seconds: seconds.default(60),
  tools: z.array(z.string()).optional(),
});

const section = z.object({
  servers: z.record(z.string(), server).default({}),
  wait_seconds: seconds.default(10),
});

export const mcpSettings = { mcp: section.prefault({}).meta(NEEDS_RESTART) };

export type McpSettings = z.infer<typeof section>;
export type Entry = z.infer<typeof server> & {
  name: string;
  /** What its tools' names begin with, and what stands for all of them. */
  group: string;
  /** Why it cannot be used. This is no fault of the whole config, so the others still can. */
  mistake?: string;
};

export function entriesOf({ servers }: McpSettings): Entry[] {
  const taken = new Set<string>();
  return Object.entries(servers).map(([name, settings]) => {
    // With no "__" in it, one server's tool can never take the name of another's.
    const parts = name.split(/[^a-z\d-]+/i).filter(Boolean);
    const group = `mcp__${parts.join("_").slice(0, LONGEST_NAME).replace(/_$/, "")}`;
    const isNew = parts.length > 0 && !taken.has(group.toLowerCase());
    taken.add(group.toLowerCase());
    const mistake = isNew
      ? mistakeIn(settings)
      : "it needs a name of its own, in a to z and digits";
    return { ...settings, name, group, mistake };
  });
}

function mistakeIn({ type, command, url }: z.infer<typeof server>): string | undefined {
  if (!command === !url) return "it needs either a command or a url";
  if (type?.toLowerCase() === "sse") return "it needs streamable HTTP, often at /mcp, and not sse";
  if (!url) return undefined;
  const address = URL.parse(url);
  if (!address || !/^https?:$/.test(address.protocol)) return "its url must begin with http(s)://";
  return address.username || address.password ? "its login belongs in headers" : undefined;
}

/** An `Authorization` header takes the place of a login. */
export function usesOauth({ url, headers }: Entry): boolean {
  return Boolean(url) && !Object.keys(headers).some((name) => /^authorization$/i.test(name));
}

/** Letter case does not matter. */
export function isNamed({ name }: Entry, typed: string): boolean {
  return name.toLowerCase() === typed.toLowerCase();
}

/** Arguments and the rest of an address may hold a key, so they are never shown. */
export function whereIs({ command, url = "" }: Entry): string {
  return command ?? URL.parse(url)?.origin ?? "";
}
