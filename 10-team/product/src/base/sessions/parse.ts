// Parses a session file. A damaged line is skipped, and the rest is kept.

import { basename } from "node:path";
import type { Entry, Header } from "../../../../src/core/entries.ts";
import type { Contents } from "../../core/session-store.ts";
import { parseJson } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";
import { count } from "../../lib/text.ts";
import { claimedVersion, entryTest, isHeader, VERSION } from "./format.ts";

export function parseLog(bytes: Buffer, file: string, warn: (text: string) => void): Contents {
  let header: Header | undefined;
  const entries: Entry[] = [];
  const ids = new Set<string | null>([null]);
  const damaged: number[] = [];
  const isEntry = entryTest(bytes.length);

  for (const [number, value] of jsonLines(bytes)) {
    if (!header && entries.length === 0 && claimedVersion(value) !== undefined) {
      refuseForeign(value, file);
    }
    if (!header && isHeader(value)) {
      header = value;
    } else if (isEntry(value) && !ids.has(value.id)) {
      // If its parent was on a damaged line, the entry before that line takes the parent's place.
      if (!ids.has(value.parentId)) value.parentId = entries.at(-1)?.id ?? null;
      ids.add(value.id);
      entries.push(value);
    } else {
      damaged.push(number);
    }
  }

  if (!header && entries.length === 0) throw notOurs(file);
  if (damaged.length > 0) {
    const which = count(damaged.length, "damaged line");
    warn(`${file}:${damaged[0]}: ${which} left out. The rest of the session is intact.`);
  }
  return { header: header ?? placeholderHeader(file, entries), entries };
}

/** Yields the number and value of each line that is not blank. Invalid JSON gives undefined. */
export function* jsonLines(bytes: Buffer): Generator<[number, unknown]> {
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const lineFeed = bytes.indexOf(0x0a, start);
    const end = lineFeed === -1 ? bytes.length : lineFeed;
    const line = bytes.toString("utf8", start, end).trim();
    if (line !== "") yield [number, parseJson(line)];
    start = end + 1;
  }
}

function refuseForeign(header: unknown, file: string): void {
  if (Object(header).format !== "brine") throw notOurs(file);
  if ((claimedVersion(header) ?? 0) > VERSION) {
    throw new Error(
      `${file} was written by a newer ${NAME}, and is left as it is. Upgrade to open it.`,
    );
  }
}

function notOurs(file: string): Error {
  return new Error(`${file} is not a ${NAME} session. \`sessions\` lists those that there are.`);
}

/** For a session whose header was the damaged line. An empty agent means the default one. */
function placeholderHeader(file: string, entries: Entry[]): Header {
  const known = { id: basename(file, ".jsonl"), timestamp: entries[0]?.timestamp ?? "" };
  return { type: "session", format: "brine", version: VERSION, ...known, agent: "", cwd: "" };
}
