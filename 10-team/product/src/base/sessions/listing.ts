// Lists and finds sessions. A listing reads only the start of each file, however long it is.

import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import type { Entry } from "../../../../src/core/entries.ts";
import { textOf } from "../../../../src/core/messages.ts";
import type { Message } from "../../../../src/core/model.ts";
import { teammateTitle } from "../../core/delegate.ts";
import { typedIn } from "../../core/message-text.ts";
import { kindOf, sourceOf } from "../../core/origins.ts";
import type { Summary } from "../../core/session-store.ts";
import { nameIn } from "../../core/session-tree.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { describeError } from "../../lib/errors.ts";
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

function idsIn(folder: string): string[] {
  const files = entriesOf(folder).filter((name) => name.endsWith(".jsonl"));
  // index.jsonl is not a session. pickle-bot keeps its index under that name.
  return files.map((name) => basename(name, ".jsonl")).filter((id) => id !== "index");
}

function summaryOf(file: string, changed: number): Summary {
  const { agent, cwd = "", title, source, background } = readOpening(file, 8192);
  if (agent === undefined && title === undefined) throw new Error("It is not a Brine session.");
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
  return {
    title: typedIn(message) || textOf(message) || teammateTitle(message),
    source: sender && sourceOf(sender),
    background: (sender && kindOf(sender) !== "person") || undefined,
  };
}

/** A search reads each file in full. It matches messages, and not tool results. */
function isAbout(file: string, { id, name = "" }: Summary, query: string): boolean {
  if (id.startsWith(query) || name.toLowerCase().includes(query)) return true;
  for (const [, value] of jsonLines(readFileSync(file))) {
    const said = isEntry(value) && value.type === "message" ? textOf(value.message) : "";
    if (said.toLowerCase().includes(query)) return true;
  }
  return false;
}
