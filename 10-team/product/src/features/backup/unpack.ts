// Unpacks a backup into an empty folder. Throws if it is incomplete, or would write outside.

import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { entries, type ReadEntry } from "tar";
import { describeError, errorCode } from "../../lib/errors.ts";
import { parseJson } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";
import { excerpt, MIB } from "../../lib/text.ts";
import {
  CLOSING,
  type Closing,
  closing,
  leadsOut,
  MANIFEST,
  type Manifest,
  manifest,
  VERSION,
} from "./format.ts";

const NOT_A_BACKUP = "It is not a backup made by `backup`.";
const DAMAGED = "It is damaged or cut short. Copy it again, or use another backup.";
const ENTRY_NAME = /^(workspace|outside\/\d+)($|\/)/;
/** A restore opens these paths itself, so a link here could redirect its writes. */
const NEVER_A_LINK =
  /^(outside\/\d+|workspace(\/\.state(\/(server\.db[^/]*|[^/]*\.lock|saved-work(\/[^/]+){0,3}))?)?)$/i;

export async function unpack(file: string, folder: string): Promise<Manifest & Closing> {
  let opening: Manifest | undefined;
  let ending: Closing | undefined;
  let files = 0;
  const links: { name: string; target: string }[] = [];

  async function take(entry: ReadEntry): Promise<void> {
    const name = entry.path.replace(/\/$/, "");
    if (!opening) {
      opening = manifestIn(name === MANIFEST ? await jsonIn(entry) : undefined);
    } else if (name === CLOSING) {
      ending = closing.safeParse(await jsonIn(entry)).data;
    } else if (!ENTRY_NAME.test(name) || /(^|\/)\.{0,2}($|\/)|(^|[/\\])\.\.($|[/\\])/.test(name)) {
      throw unsafe(name, "has no place in a workspace");
    } else {
      const path = join(folder, name);
      fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      if (entry.type === "SymbolicLink") links.push({ name, target: entry.linkpath ?? "" });
      else await write(entry, path);
      if (entry.type === "File") files++;
    }
  }

  try {
    await pipeline(fs.createReadStream(file), createGunzip(), async (bytes) => {
      // The checksum comes after the final entry, so the tar reader must not close the stream.
      const source = bytes[Symbol.asyncIterator]();
      const keptOpen = { [Symbol.asyncIterator]: () => ({ next: () => source.next() }) };
      for await (const entry of entries(keptOpen, { strict: true })) await take(entry);
      while (!(await source.next()).done);
    });
  } catch (cause) {
    if (!/^(Z|TAR)_/.test(errorCode(cause) ?? "")) throw cause;
    const message = opening ? DAMAGED : `${NOT_A_BACKUP} If it was one, it is damaged.`;
    throw new Error(`${message} (${describeError(cause)})`, { cause });
  }
  if (!opening) throw new Error(NOT_A_BACKUP);
  if (!ending || ending.files !== files) throw new Error(DAMAGED);

  // Links are made last, so that nothing is ever written through one.
  const declared = new Set(ending.outward);
  for (const { name, target } of links) {
    const path = join(folder, name);
    const escapes = leadsOut(name, target) && !declared.has(name);
    if (escapes || NEVER_A_LINK.test(name) || fs.lstatSync(path, { throwIfNoEntry: false })) {
      throw unsafe(name, "is a link that could lead out of the workspace");
    }
    fs.symlinkSync(target, path);
  }
  return { ...opening, ...ending };
}

function manifestIn(value: unknown): Manifest {
  const { format, version } = Object(value);
  if (format !== "brine-backup") throw new Error(NOT_A_BACKUP);
  if (version > VERSION) throw new Error(`It was made by a newer ${NAME}. Upgrade to restore it.`);
  const { data } = manifest.safeParse(value);
  if (!data) throw new Error(DAMAGED);
  return data;
}

async function jsonIn(entry: ReadEntry): Promise<unknown> {
  return entry.size <= 32 * MIB ? parseJson(await entry.text()) : undefined;
}

async function write(entry: ReadEntry, path: string): Promise<void> {
  const mode = (entry.mode ?? 0o600) & 0o777;
  if (entry.type === "Directory") {
    fs.mkdirSync(path, { recursive: true });
    return fs.chmodSync(path, mode | 0o700);
  }
  if (entry.type !== "File") throw unsafe(entry.path, "is not a file, a folder or a symbolic link");
  using opened = new DisposableStack();
  const descriptor = opened.adopt(fs.openSync(path, "wx", 0o600), fs.closeSync);
  for await (const piece of entry.body) fs.writeFileSync(descriptor, piece);
  fs.fchmodSync(descriptor, mode);
  // Sessions are listed in the order of these times.
  if (entry.mtime) fs.futimesSync(descriptor, entry.mtime, entry.mtime);
}

function unsafe(name: string, problem: string): Error {
  const advice = "Use an archive as `backup` made it.";
  return new Error(`"${excerpt(name, 200)}" in it ${problem}. ${advice}`);
}
