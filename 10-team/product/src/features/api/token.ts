// The API's only token. Whoever holds it is the owner, and can run shell commands.

import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { createFile, replaceFile } from "../../lib/atomic.ts";
import type { Env } from "../../lib/env.ts";
import { fileCache } from "../../lib/file-cache.ts";
import type { Host } from "../../lib/host.ts";
import { COMMAND } from "../../lib/name.ts";
import { readTextFile } from "../../lib/text-file.ts";

export type Token = ReturnType<typeof apiToken>;

export function apiToken(workspace: string, env: Env) {
  const file = join(workspace, ".state", "api-token");
  const read = fileCache(() => readTextFile(file).trim());
  const given = () => env.BRINE_API_TOKEN?.trim();
  const fresh = () => `${randomBytes(32).toString("base64url")}\n`;

  /** Unlike `get`, this does not create a missing token. */
  const peek = () => given() || (existsSync(file) ? read(file) : undefined);

  function get(): string {
    if (peek() === undefined) {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      createFile(file, fresh());
    }
    const token = peek();
    if (token) return token;
    throw new Error(`${file} is empty. Make a token with: ${COMMAND} token --new`);
  }

  function renew(): string {
    if (given()) throw new Error("The token comes from BRINE_API_TOKEN. Change it there.");
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    replaceFile(file, fresh(), 0o600);
    return get();
  }

  return { peek, get, renew, given };
}

/** The address to open in a browser. The token follows a #, which a browser never sends. */
export function signInLink(address: string, token: Token, { env, stderr }: Host): string {
  const link = `${address.replace(/0\.0\.0\.0|\[::\]/, "localhost")}/`;
  // The owner already knows a token that they set themselves.
  if (token.given()) return link;
  const secret = token.get();
  // Docker and systemd's journal store the server's output, where others may read it.
  const isStored = env.BRINE_DOCKER || (env.JOURNAL_STREAM && !stderr.isTTY);
  return isStored ? `${link} (sign in with \`${COMMAND} token\`)` : `${link}#token=${secret}`;
}
