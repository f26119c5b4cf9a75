// Reads and saves the login. No error message quotes the file, since it holds the token.

import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { FinalError } from "../../core/channel.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { isMap, parseJson } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";
import { readTextFile } from "../../lib/text-file.ts";

const VERSION = 1;

const credentials = z.object({ token: z.string().min(1), bot: z.string().min(1), root: z.url() });
export type Credentials = z.infer<typeof credentials>;

export const credentialsFile = (workspace: string) => join(workspace, ".state", "wechat.json");

/** Like `readCredentials`, but never throws. The channel reports a damaged file when it starts. */
export function savedLogin(workspace: string): Credentials | undefined {
  try {
    return readCredentials(credentialsFile(workspace));
  } catch {
    return undefined;
  }
}

export function readCredentials(file: string): Credentials | undefined {
  if (!existsSync(file)) return undefined;
  const stored = parseJson(readTextFile(file));
  if (isMap(stored) && Number(stored.version) > VERSION) {
    throw new FinalError(
      `${file} was written by a newer ${NAME}. Upgrade, or move that file away.`,
    );
  }
  const { data } = credentials.safeParse(stored);
  if (data) return data;
  throw new FinalError(`${file} is damaged. Move it away, and run the server with --scan.`);
}

export function saveCredentials(file: string, login: Credentials): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // The new file takes the old one's mode, which a copy or a restore may have loosened.
  if (existsSync(file)) chmodSync(file, 0o600);
  replaceFile(file, `${JSON.stringify({ version: VERSION, ...login }, null, 2)}\n`, 0o600);
}
