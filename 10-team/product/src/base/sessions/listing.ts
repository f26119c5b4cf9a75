// Lists and finds sessions. A listing reads only the start of each file, however long it is.

import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import type { Entry } from "../../../../src/core/entries.ts";
import { textOf } from "../../../../src/core/messages.ts";
import type { Message } from "../../../../src/core/model.ts";
import { teammateTitle } from "../../core/delegate.ts";
import { typedIn } from "../../core/message-text.ts";
import { kindOf, sourceOf } from "../../core/origins.ts";
import { type Summary, wordsToList } from "../../core/session-store.ts";
import { nameIn } from "../../core/session-tree.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { describeError } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { entriesOf } from "../../lib/paths.ts";
import { checkFile, readStart } from "../../lib/plain-file.ts";
import { realPath } from "../../lib/real-path.ts";
import { count, excerpt } from "../../lib/text.ts";
import { claimedVersion, isEntry } from "./format.ts";
import { jsonLines } from "./parse.ts";

export async function* listSessions(
  folder: string,
  query: string | undefined,
  warn: (text: string) => void,
): AsyncGenerator<Summary> {
  const files = idsIn(folder).flatMap((id) => {
    const file = join(folder, `${id}.jsonl`);
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() ? { file, changed: stats.mtimeMs } : [];
  });
  for (const { file, changed } of files.sort((first, second) => second.changed - first.changed)) {
    try {
      const summary = summaryOf(file, changed);
      if (!query || isAbout(file, summary, query.toLowerCase())) yield summary;
    } catch (error) {
      warn(`${file} is not listed. ${describeError(error)}`);
    }
  }
}

/** The file of the session with this id, start of an id, name or absolute path. */
export async function findFile(folder: string, wanted: string): Promise<string> {
  if (isAbsolute(wanted)) {
    checkFile(wanted, wanted);
    return realPath(wanted);
  }
  // A full id needs no scan of the folder, which may hold thousands of sessions.
  const named = join(folder, `${wanted}.jsonl`);
  if (/^[\da-f-]{36}$/.test(wanted) && existsSync(named)) return realPath(named);
  const all = idsIn(folder);
  const starting = all.filter((id) => id.startsWith(wanted.toLowerCase()));
  const hasName = (id: string) =>
    nameOf(join(folder, `${id}.jsonl`))?.toLowerCase() === wanted.toLowerCase();
  const exact = all.includes(wanted) ? [wanted] : all.filter(hasName);
  const ids = exact.length > 0 ? exact : starting;
  if (ids.length === 1) return realPath(join(folder, `${ids[0]}.jsonl`));
  throw notFound(wanted, ids.length);
}

/** The error for a name that matches no session, or more than one. */
export function notFound(wanted: string, matches: number): Error {
  const problem = matches === 0 ? "There is no session" : `${count(matches, "session")} match`;
  const advice = "Pick one with -r, or list them with `sessions`.";
  return new Error(`${problem} "${excerpt(wanted, 80)}". ${advice}`);
}

/** A name can be set anywhere in a log, so a copy of the latest is kept beside it, for listings. */
export function noteName(file: string, entries: Entry[]): void {
  const name = nameIn(entries);
  if (name !== undefined && name !== nameOf(file)) replaceFile(`${file}.name`, name, 0o600);
}

function nameOf(file: string): string | undefined {
  return existsSync(`${file}.name`) ? readFileSync(`${file}.name`, "utf8") : undefined;
}

export function idsIn(folder: string): string[] {
  return entriesOf(folder).flatMap((name) => idOfFile(name) ?? []);
}

/** Undefined if a file of this name is not a session. pickle-bot keeps its index in index.jsonl. */
export function idOfFile(name: string): string | undefined {
  return name.endsWith(".jsonl") && name !== "index.jsonl" ? basename(name, ".jsonl") : undefined;
}

function summaryOf(file: string, changed: number): Summary {
  const { agent, cwd = "", title, source, background } = readOpening(file, 8192);
  if (agent === undefined && title === undefined) throw new Error(`It is not a ${NAME} session.`);
  return {
    id: basename(file, ".jsonl"),
    agent: agent ?? "",
    cwd,
    name: nameOf(file) || undefined,
    title: excerpt(title ?? "", 80),
    updated: new Date(changed).toISOString(),
    source,
    background,
  };
}

/** Reads up to the first message, and reads further if that is longer than `length`. */
function readOpening(file: string, length: number): Partial<Summary> {
  const start = readStart(file, length);
  let agent: string | undefined;
  let cwd = "";
  for (const [, value] of jsonLines(start)) {
    if (agent === undefined && claimedVersion(value) !== undefined) {
      agent = String(Object(value).agent ?? "");
      cwd = String(Object(value).cwd ?? "");
    } else if (isEntry(value) && value.type === "message") {
      return { agent, cwd, ...describeOpening(value.message) };
    }
  }
  return start.length === length ? readOpening(file, length * 8) : { agent, cwd };
}

/** What a listing shows of a session's first message. */
export function describeOpening(message: Message) {
  const sender = message.role === "user" ? message.sender : undefined;
  const command = message.role === "user" ? message.command : undefined;
  return {
    title: command || typedIn(message) || textOf(message) || teammateTitle(message),
    source: sender && sourceOf(sender),
    background: (sender && kindOf(sender) !== "person") || undefined,
  };
}

/** A search reads each file in full. It matches messages, and not tool results. */
function isAbout(file: string, { id, name = "" }: Summary, query: string): boolean {
  let missing = wordsToList(query).filter((word) => !name.toLowerCase().includes(word));
  if (id.startsWith(query) || missing.length === 0) return true;
  for (const [, value] of jsonLines(readFileSync(file))) {
    const said = isEntry(value) && value.type === "message" ? textOf(value.message) : "";
    const lowered = said.toLowerCase();
    missing = missing.filter((word) => !lowered.includes(word));
    if (missing.length === 0) return true;
  }
  return false;
}
