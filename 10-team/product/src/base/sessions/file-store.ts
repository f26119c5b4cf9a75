// Keeps each session in a file of JSON lines: the header, then one entry to a line.
import {
  appendFileSync,
  closeSync,
  existsSync,
  fsync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Entry, Header } from "../../../../src/core/entries.ts";
import type { Contents, Log, SessionStore } from "../../core/session-store.ts";
import { createFile } from "../../lib/atomic.ts";
import { describeError } from "../../lib/errors.ts";
import { tryLock } from "../../lib/lock.ts";
import { findFile, listSessions, noteName } from "./listing.ts";
import { parseLog } from "./parse.ts";

export function fileStore(folder: string, warn: (text: string) => void): SessionStore {
  const afterRemove: SessionStore["afterRemove"] = new Set();
  return {
    async create(contents) {
      const file = join(folder, `${contents.header.id}.jsonl`);
      return logOf(file, contents, await createLogFile(file, contents.header, contents.entries));
    },

    has: async (id) => existsSync(join(folder, `${id}.jsonl`)),

    async open(id) {
      const file = await findFile(folder, id);
      const unlock = await lock(file);
      try {
        const bytes = readFileSync(file);
        const contents = parseLog(bytes, file, warn);
        noteName(file, contents.entries);
        return logOf(file, contents, writerTo(file, bytes.at(-1) === 0x0a, unlock));
      } catch (error) {
        unlock();
        throw error;
      }
    },

    async read(id) {
      const file = await findFile(folder, id);
      return parseLog(readFileSync(file), file, warn);
    },

    async remove(id) {
      const file = await findFile(folder, id);
      const unlock = await lock(file).catch(() => undefined);
      if (!unlock) return false;
      try {
        for (const path of [file, `${file}.name`]) rmSync(path, { force: true });
      } finally {
        unlock();
      }
      rmSync(lockOf(file), { force: true });
      for (const listener of afterRemove) await listener(basename(file, ".jsonl"));
      return true;
    },

    list: (query) => listSessions(folder, query, warn),
    follow: async () => (await import("./file-follower.ts")).followFiles(folder, warn),
    afterRemove,
  };
}

/** A model choice alone creates no file, or `-c` would resume that empty session. */
async function createLogFile(file: string, header: Header, entries: Entry[]) {
  if (!entries.some(({ type }) => type === "message" || type === "session_info")) return undefined;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const unlock = await lock(file);
  try {
    createFile(file, [header, ...entries].map(lineOf).join(""));
    return writerTo(file, true, unlock);
  } catch (error) {
    unlock();
    throw error;
  }
}

/** `writer` is undefined until the file has been created. */
function logOf(file: string, contents: Contents, writer?: ReturnType<typeof writerTo>): Log {
  const { header, entries } = contents;
  async function append(entry: Entry): Promise<void> {
    if (writer) writer.write(entry);
    else writer = await createLogFile(file, header, [...entries, entry]);
    entries.push(entry);
    noteName(file, [entry]);
  }
  return { header, entries, append, close: async () => await writer?.close() };
}

function writerTo(file: string, endsCleanly: boolean, unlock: () => void) {
  const descriptor = openSync(file, "a");
  let torn = !endsCleanly;
  let closed = false;
  return {
    write(entry: Entry): void {
      if (closed) throw new Error(`${file} has been closed. Open the session again.`);
      // A crash or a full disk can leave half a line. A line end first limits the loss to it.
      const text = (torn ? "\n" : "") + lineOf(entry);
      torn = true;
      appendFileSync(descriptor, text);
      torn = false;
    },
    async close() {
      if (closed) return;
      closed = true;
      // Unlock before the fsync: other processes can already read everything.
      unlock();
      await promisify(fsync)(descriptor).finally(() => closeSync(descriptor));
    },
  };
}

function lineOf(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}

function lockOf(file: string): string {
  return join(dirname(file), ".locks", basename(file, ".jsonl"));
}

async function lock(file: string): Promise<() => void> {
  const id = basename(file, ".jsonl");
  const lockFile = lockOf(file);
  const unlock = await tryLock(lockFile).catch((cause) => {
    const advice = "Make its folder writable and delete that file, or use --no-session.";
    throw new Error(`${lockFile} cannot be locked (${describeError(cause)}). ${advice}`, { cause });
  });
  if (unlock) return unlock;
  throw new Error(
    `Session ${id} is open in another process. Leave that chat, or take a copy with --fork.`,
  );
}
