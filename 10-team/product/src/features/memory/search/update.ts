// Brings the index up to date with the notes.

import { hash } from "node:crypto";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describeError } from "../../../lib/errors.ts";
import { excerpt } from "../../../lib/text.ts";
import { readTextFile } from "../../../lib/text-file.ts";
import { dateIn, wordsOf } from "../../../lib/words.ts";
import type { Database } from "./database.ts";
import type { IndexOptions } from "./index.ts";
import type { Notes } from "./notes.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { placesOf } from "./priority.ts";

const LISTS_OF_FACTS = /(?:^|\/)(?:topics\/|(?:learned|axioms)\.md$)/i;
const SUBJECT = /^([^:：\n]{1,40})(?::[*_]*\s|：)/;
/** A long build yields this often, to the event loop and to other processes. */
const BATCH_MILLISECONDS = 100;
/** The gap in ids between sections, which is wider than the reach of `NEIGHBOURS` in rank.ts. */
const GAP = 3;
/** Of each heading or parent that is shown with a passage. */
const LONGEST_CONTEXT = 100;

/** `under` is a file or a folder, and "" is everything. */
export async function update(
  database: Database,
  notes: Notes,
  under: string[],
  options: IndexOptions,
) {
  const { sql } = database;
  const stale = new Set<string>();
  for (const start of under) {
    const found = notes.list(start);
    // A quick second edit may leave size and time as they were, so a file that is named is read.
    if (found.has(start)) stale.add(start);
    // "0" is the character after "/".
    const indexed = start
      ? sql.all`SELECT path, version FROM files
          WHERE path = ${start} OR (path > ${`${start}/`} AND path < ${`${start}0`})`
      : sql.all`SELECT path, version FROM files`;
    for (const { path, version } of indexed) {
      if (found.get(String(path)) === version) found.delete(String(path));
      else stale.add(String(path));
    }
    for (const path of found.keys()) stale.add(path);
  }

  const left = [...stale].sort().reverse();
  while (left.length > 0) {
    // Files are read under the lock, so that no process can put an older text over a newer one.
    database.transaction("IMMEDIATE", () => {
      const until = performance.now() + BATCH_MILLISECONDS;
      for (let path = left.pop(); path; path = performance.now() < until ? left.pop() : undefined) {
        remove(database, path);
        const version = notes.versionOf(path);
        if (version === undefined) continue;
        const passages = read(path, options);
        // An unreadable file is stored with no version, so that it is tried again.
        add(database, path, passages ? version : "", passages ?? [], notes.modifiedAt(path));
      }
    });
    if (left.length > 0) await setTimeout(1);
  }
}

function read(path: string, { folder, maxBytes, warn }: IndexOptions): Passage[] | undefined {
  try {
    return passagesOf(readTextFile(join(folder, path), maxBytes));
  } catch (error) {
    warn(`${describeError(error)} It is left out of recall for now.`);
    return undefined;
  }
}

function remove({ sql }: Database, path: string): void {
  const file = sql.get`SELECT * FROM files WHERE path = ${path}`;
  if (!file) return;
  const { id = 0, sections = 0, passages = 0, words = 0 } = file;
  sql.run`DELETE FROM passage_words WHERE rowid IN (SELECT id FROM passages WHERE file = ${id})`;
  sql.run`DELETE FROM label_words WHERE rowid IN (SELECT section FROM passages WHERE file = ${id})`;
  sql.run`DELETE FROM texts WHERE id IN (SELECT id FROM passages WHERE file = ${id})`;
  sql.run`DELETE FROM lasting WHERE id IN (SELECT id FROM passages WHERE file = ${id})`;
  sql.run`DELETE FROM passages WHERE file = ${id}`;
  sql.run`DELETE FROM files WHERE id = ${id}`;
  sql.run`UPDATE totals SET files = files - 1, sections = sections - ${sections},
    passages = passages - ${passages}, words = words - ${words}, changes = changes + 1`;
}

function add(
  { sql }: Database,
  path: string,
  version: string,
  passages: Passage[],
  modified: number,
): void {
  const file = Number(sql.get`SELECT ifnull(max(id), 0) + 1 AS id FROM files`?.id);
  let id = Number(sql.get`SELECT ifnull(max(id), 0) AS id FROM passages`?.id);
  const fileDate = dateIn(basename(path));
  const standsAlone = Number(LISTS_OF_FACTS.test(path));
  let [section, sections, length] = [0, 0, 0];
  let above: string | undefined;
  const places = placesOf(path, passages);

  for (const [at, { text, line, headings, parents, date }] of passages.entries()) {
    id++;
    if (headings.join("\n") !== above) {
      above = headings.join("\n");
      id += GAP;
      section = id;
      sections++;
      sql.run`INSERT INTO label_words (rowid, words) VALUES (${BigInt(id)}, ${labelOf(path, above)})`;
    }
    const words = wordsOf(text);
    const subject = wordsOf(SUBJECT.exec(text)?.[1] ?? "").join(" ");
    length += words.length;
    sql.run`INSERT INTO passages VALUES (${id}, ${file}, ${words.length}, ${section},
      ${passages.length}, ${standsAlone}, ${subject}, ${dateIn(date ?? "") ?? fileDate ?? null})`;
    const context = [...headings, ...parents]
      .map((each) => excerpt(each, LONGEST_CONTEXT))
      .join(" > ");
    sql.run`INSERT INTO texts VALUES (${id}, ${line}, ${context}, ${text}, ${hashOf(context, text)})`;
    const place = places[at];
    if (place !== undefined) sql.run`INSERT INTO lasting VALUES (${id}, ${place}, ${modified})`;
    sql.run`INSERT INTO passage_words (rowid, words) VALUES (${BigInt(id)}, ${words.join(" ")})`;
  }
  sql.run`INSERT INTO files
    VALUES (${file}, ${path}, ${version}, ${sections}, ${passages.length}, ${length})`;
  sql.run`UPDATE totals SET files = files + 1, sections = sections + ${sections},
    passages = passages + ${passages.length}, words = words + ${length}, changes = changes + 1`;
}

/** 48 bits, which a number holds exactly. A passage's vector is found by it, wherever the passage moves. */
function hashOf(context: string, text: string): number {
  return Number.parseInt(hash("sha256", `${context}\n${text}`).slice(0, 12), 16);
}

/** The top folder only says what kind of note it is. Of a date's numbers, only the year is a word. */
function labelOf(path: string, headings: string): string {
  const label = `${path.replace(/^[^/]*\/|\.md$/gi, "")}\n${headings}`;
  const monthAndDay = dateIn(label)?.split("-").slice(1);
  return wordsOf(label)
    .filter((word) => !monthAndDay?.includes(word))
    .join(" ");
}
