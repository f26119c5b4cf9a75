// Stores each server's OAuth login in one file. No error message quotes the file, as it holds tokens.

import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { replaceFile } from "../../lib/atomic.ts";
import { takingTurns } from "../../lib/in-turn.ts";
import { isMap, parseJson } from "../../lib/json.ts";
import { COMMAND, NAME } from "../../lib/name.ts";
import { readTextFile } from "../../lib/text-file.ts";
import type { Entry } from "./settings.ts";

const VERSION = 1;
const text = z.string().optional();

const grant = z.object({
  access_token: z.string(),
  refresh_token: text,
  expires_at: z.iso.datetime().optional(),
  scope: text,
  /** The audience that the tokens were asked for. */
  resource: text,
  client: z.object({
    client_id: z.string(),
    client_secret: text,
    token_endpoint_auth_method: text,
  }),
  /** The refresh token is sent only to this issuer, even if the MCP server later names another. */
  issuer: z.string(),
  metadata: z.looseObject({ token_endpoint: z.string(), revocation_endpoint: text }).optional(),
});

const login = z.object({
  /** A login is used only while the config gives its server this address. */
  url: z.string(),
  grant: grant.optional(),
  /** The server has refused a request, and only a new login can help. */
  needed: z.boolean().optional(),
  /** What the server asked for when it refused. The next login asks for the same. */
  challenge: z.object({ scope: text, resource_metadata: text }).optional(),
});

const stored = z.object({ version: z.literal(VERSION), servers: z.record(z.string(), login) });

export type Grant = z.infer<typeof grant>;
export type Login = z.infer<typeof login>;
export type Logins = ReturnType<typeof loginsIn>;
type Named = Pick<Entry, "name" | "url">;

/** Every use reads the file, so a login, a refresh or a logout in one process reaches all the others. */
export function loginsIn(workspace: string) {
  const file = join(workspace, ".state", "mcp-logins.json");
  const inTurn = takingTurns(join(workspace, ".state", "mcp-logins.lock"));

  function all(): Map<string, Login> {
    if (!existsSync(file)) return new Map();
    const json = parseJson(readTextFile(file));
    if (isMap(json) && Number(json.version) > VERSION) {
      throw new Error(`${file} was written by a newer ${NAME}. Upgrade, or move that file away`);
    }
    const { data } = stored.safeParse(json);
    if (!data) throw new Error(`${file} is damaged. Move it away, and log in again`);
    return new Map(Object.entries(data.servers));
  }

  /** Ignores a damaged file. `doctor` reports it, and so does a server that needs a login. */
  function allReadable(): Map<string, Login> {
    try {
      return all();
    } catch {
      return new Map();
    }
  }

  function find({ name, url }: Named, logins: Map<string, Login>): Login | undefined {
    const found = logins.get(name);
    return found?.url === url ? found : undefined;
  }

  /** Holds a lock while `change` runs. If it returns undefined, the login is removed. */
  function update(server: Named, change: (old?: Login) => Promise<Login | undefined>) {
    return inTurn(async () => {
      const logins = all();
      const old = find(server, logins);
      const changed = await change(old);
      if (changed && changed === old) return changed;
      if (changed) logins.set(server.name, changed);
      else logins.delete(server.name);
      // The new file takes the old one's mode, which a copy or a restore may have loosened.
      if (existsSync(file)) chmodSync(file, 0o600);
      const content = { version: VERSION, servers: Object.fromEntries(logins) };
      replaceFile(file, `${JSON.stringify(content, null, 2)}\n`, 0o600);
      return changed;
    });
  }

  return {
    all,
    update,
    /** `read` throws if the file is damaged, and `peek` does not. */
    read: (server: Named) => find(server, all()),
    peek: (server: Named) => find(server, allReadable()),
    /** `secretsIn` recognises a secret by the name of its key. */
    secrets: () =>
      [...allReadable().values()].map(({ grant }) => ({
        access_token: grant?.access_token,
        refresh_token: grant?.refresh_token,
        client_secret: grant?.client.client_secret,
      })),
  };
}

export function loginCommand({ name }: Named): string {
  return `${COMMAND} mcp login ${/^[\w.-]+$/.test(name) ? name : JSON.stringify(name)}`;
}
