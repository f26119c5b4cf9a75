// The `mcp` section of the config, and the checks that need no running server.

import * as z from "zod";
import { unknownName } from "../../lib/nearest.ts";
import { NEEDS_RESTART } from "../../lib/settings.ts";

const stringMap = z.record(z.string(), z.string()).default({});
const seconds = z.number().positive().max(86_400);
const LONGEST_NAME = 30;

/** Only for a service that has no dynamic client registration, or that needs an explicit scope. */
const oauth = z.object({
  client_id: z.string().optional(),
  client_secret: z.string().optional(),
  client_metadata_url: z.string().optional(),
  scope: z.string().optional(),
  callback_port: z.int().min(1).max(65_535).optional(),
});

const server = z.object({
  /** Accepted so that other programs' configs can be pasted. `command` or `url` picks the transport. */
  type: z.string().optional(),
  command: z.string().optional(),
  args: z.array(z.string()).default([]),
  env: stringMap,
  cwd: z.string().optional(),
  url: z.string().optional(),
  headers: stringMap,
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
  /** Empty for a server that is a local program. */
  url: string;
  /** The prefix of its tools' names. In a permission rule, it stands for all of them. */
  group: string;
  /** The program or the origin. Arguments and the rest of a URL may hold a key, so are not shown. */
  where: string;
  /** An `Authorization` header takes the place of a login. */
  usesOauth: boolean;
  /** Why this server cannot be used. It is not a config error, so the other servers still work. */
  mistake?: string;
};

export function entriesOf({ servers }: McpSettings): Entry[] {
  const taken = new Set<string>();
  return Object.entries(servers).map(([name, settings]) => {
    // A server's part of the name never holds "__", so two servers' tools cannot get the same name.
    const parts = name.split(/[^a-z\d-]+/i).filter(Boolean);
    const group = `mcp__${parts.join("_").slice(0, LONGEST_NAME).replace(/_$/, "")}`;
    const isNew = parts.length > 0 && !taken.has(group.toLowerCase());
    taken.add(group.toLowerCase());
    const mistake = isNew
      ? mistakeIn(settings)
      : "it needs a name of its own, in a to z and digits";
    const { command, url = "", headers } = settings;
    const where = command ?? URL.parse(url)?.origin ?? "";
    const usesOauth =
      url !== "" && !Object.keys(headers).some((key) => /^authorization$/i.test(key));
    return { ...settings, name, url, group, where, usesOauth, mistake };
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

/** Finds a server by its name, in any letter case, or throws. */
export function findNamed<Named extends { name: string }>(servers: Named[], typed: string): Named {
  const found = servers.find(({ name }) => name.toLowerCase() === typed.toLowerCase());
  if (found) return found;
  const names = servers.map(({ name }) => name);
  throw new Error(unknownName("MCP server", typed, names));
}
