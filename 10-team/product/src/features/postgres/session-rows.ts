// A session as rows in Postgres: one for the session, and one for each entry, numbered from 0.

import type { Entry, Header } from "../../../../src/core/entries.ts";
import { textOf } from "../../../../src/core/messages.ts";
import { VERSION } from "../../base/sessions/format.ts";
import { describeOpening, notFound } from "../../base/sessions/listing.ts";
import { type Contents, type Summary, wordsToList } from "../../core/session-store.ts";
import { nameIn } from "../../core/session-tree.ts";
import { parseJson } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";
import { excerpt } from "../../lib/text.ts";
import { type Query, storable } from "./database.ts";

const PAGE = 200;

export interface Row {
  /** Never used twice, even if a session is deleted and then imported again. */
  number: string;
  header: Header;
}

/** The session with this id, name or start of an id. */
export async function findRow(query: Query, wanted: string): Promise<Row> {
  for (const match of ["id = $1", "name = $2", "starts_with(id, $2)"]) {
    const { rows } = await query(
      `SELECT number, header FROM brine.sessions, (SELECT $1::text, $2::text) AS _ WHERE ${match}`,
      [wanted, wanted.toLowerCase()],
    );
    if (rows.length > 1) throw notFound(wanted, rows.length);
    if (rows.length === 0) continue;
    const header: Header = JSON.parse(rows[0].header);
    if (header.version <= VERSION) return { number: rows[0].number, header };
    throw new Error(`Session ${header.id} was written by a newer ${NAME}. Upgrade to open it.`);
  }
  throw notFound(wanted, 0);
}

export async function entriesFrom(query: Query, { number }: Row, first = 0): Promise<Entry[]> {
  const { rows } = await query(
    "SELECT entry FROM brine.entries WHERE session = $1 AND sequence >= $2 ORDER BY sequence",
    [number, first],
  );
  return rows.map(({ entry }) => JSON.parse(entry));
}

export async function insertRow(query: Query, header: Header): Promise<Row> {
  const { rows } = await query(
    "INSERT INTO brine.sessions (id, updated, header, summary) VALUES ($1, 0, $2, '{}') RETURNING number",
    [header.id, JSON.stringify(header)],
  );
  return { number: rows[0].number, header };
}

/** Stores the entries from `first` on. Throws if another writer has used one of those numbers. */
export async function insertEntries(query: Query, row: Row, all: Entry[], first: number) {
  for (const [offset, entry] of all.slice(first).entries()) {
    const said = entry.type === "message" ? textOf(entry.message).toLowerCase() : "";
    const { rowCount } = await query(
      "INSERT INTO brine.entries VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
      [row.number, first + offset, JSON.stringify(entry), said],
    );
    if (!rowCount)
      throw new Error(`Session ${row.header.id} has gone on elsewhere. Open it again.`);
  }
  const summary = summaryOf({ header: row.header, entries: all });
  await query("UPDATE brine.sessions SET updated = $2, name = $3, summary = $4 WHERE number = $1", [
    row.number,
    Date.parse(summary.updated),
    summary.name?.toLowerCase(),
    JSON.stringify(summary),
  ]);
}

function summaryOf({ header, entries }: Contents): Omit<Summary, "cwd"> {
  const message = entries.find((entry) => entry.type === "message")?.message;
  const { title = "", source, background } = message ? describeOpening(message) : {};
  // Uses the stored times, so that an import keeps its place. A fork's header is its newest part.
  const times = [header, entries.at(-1)].map((each) => Date.parse(each?.timestamp ?? "") || 0);

  return {
    id: header.id,
    agent: header.agent,
    name: nameIn(entries) || undefined,
    title: excerpt(title, 80),
    updated: new Date(Math.max(...times)).toISOString(),
    source,
    background,
  };
}

export async function* listRows(query: Query, words = ""): AsyncGenerator<Summary> {
  let last = { updated: Number.MAX_SAFE_INTEGER, number: 0 };
  while (true) {
    const { rows } = await query(
      `SELECT updated, number, summary, header FROM brine.sessions WHERE (updated, number) < ($1, $2)
       AND (starts_with(id, $3) OR NOT EXISTS (
         SELECT FROM unnest($4::text[]) AS word WHERE strpos(coalesce(name, ''), word) = 0
         AND NOT EXISTS (SELECT FROM brine.entries WHERE session = number AND strpos(said, word) > 0)))
       ORDER BY updated DESC, number DESC LIMIT ${PAGE}`,
      [last.updated, last.number, words.toLowerCase(), wordsToList(storable(words))],
    );
    for (const { summary, header } of rows)
      yield { ...JSON.parse(summary), cwd: Object(parseJson(header)).cwd ?? "" };
    if (rows.length < PAGE) return;
    last = rows.at(-1);
  }
}
