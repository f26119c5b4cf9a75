// Brings the index up to date. Of a session that has only grown, only the new entries are read.

import type { Pace } from "../../base/search/pace.ts";
import type { Changes, Follower } from "../../core/session-store.ts";
import { wordsOf } from "../../lib/words.ts";
import type { Database } from "./database.ts";
import { type Passage, type Progress, passageReader, type Speaker } from "./passages.ts";

/** Work is committed this often, so that a first build which is stopped goes on from there. */
const COMMIT_MS = 250;

export interface Updating {
  database: Database;
  follower: Follower;
  pace: Pace;
  secrets: string[];
}

interface Stored {
  number: number;
  agent: string;
  position: string | null;
  progress: string | null;
}

export async function update(updating: Updating, changes: Changes): Promise<void> {
  const { database, pace } = updating;
  let committed = performance.now();
  database.exec("BEGIN");
  for (const [id, version] of outdated(database, changes)) {
    if (version === undefined) await remove(updating, id);
    else await index(updating, id, version);
    if (performance.now() - committed > COMMIT_MS) {
      database.exec("COMMIT; BEGIN");
      committed = performance.now();
    }
    if (pace.isDue) await pace.pause();
  }
  database.exec("COMMIT");
}

function outdated({ sql }: Database, { versions, isAll }: Changes) {
  const ids = JSON.stringify(isAll ? [] : [...versions.keys()]);
  const rows = isAll
    ? sql.all`SELECT id, version FROM sessions`
    : sql.all`SELECT id, version FROM sessions WHERE id IN (SELECT value FROM json_each(${ids}))`;
  const indexed = new Map(rows.map(({ id, version }) => [String(id), version]));
  const gone = [...indexed.keys()].filter((id) => !versions.has(id));
  const changed = [...versions].filter(([id, version]) => version !== indexed.get(id));
  return [...gone.map((id) => [id, undefined] as const), ...changed];
}

async function remove(updating: Updating, id: string): Promise<void> {
  const row = updating.database.sql.get`DELETE FROM sessions WHERE id = ${id} RETURNING number`;
  await removeFrom(updating, Number(row?.number), 0);
}

/** Removes a session's passages from `place` on. */
async function removeFrom({ database: { sql }, pace }: Updating, session: number, place: number) {
  const removed = sql.all`
    DELETE FROM passages WHERE session = ${session} AND place >= ${place} RETURNING id, speaker`;
  for (const { id = null } of removed) {
    sql.run`DELETE FROM texts WHERE rowid = ${id}`;
    if (pace.isDue) await pace.pause();
  }
  for (const id of new Set(removed.map(({ speaker }) => Number(speaker)))) {
    sql.run`
      DELETE FROM speakers WHERE id = ${id}
      AND NOT EXISTS (SELECT 1 FROM passages WHERE speaker = ${id})`;
  }
}

async function index(updating: Updating, id: string, version: string): Promise<void> {
  const { sql } = updating.database;
  sql.run`INSERT OR IGNORE INTO sessions (id) VALUES (${id})`;
  const stored = sql.get`SELECT * FROM sessions WHERE id = ${id}` as unknown as Stored;
  const { number } = stored;
  const added = await readAdded(updating, id, stored);
  const { agent, position, reader } = added ?? (await readWhole(updating, id));
  const branch = reader.currentBranch();

  let { passages } = reader;
  if (!added && stored.progress) {
    const kept = agent === stored.agent ? await keepSame(updating, number, passages, branch) : 0;
    await removeFrom(updating, number, kept);
    passages = passages.slice(kept);
  }
  for (const passage of passages) {
    insert(updating.database, { number, agent }, passage, !branch.has(passage.entry));
    if (updating.pace.isDue) await updating.pace.pause();
  }
  sql.run`
    UPDATE sessions SET version = ${version}, agent = ${agent}, position = ${position},
    progress = ${JSON.stringify(reader.progress())} WHERE number = ${number}`;
}

/** Undefined if the session has changed in any other way than by going on from its last entry. */
async function readAdded({ follower, pace, secrets }: Updating, id: string, stored: Stored) {
  if (!stored.position || !stored.progress) return undefined;
  const before: Progress = JSON.parse(stored.progress);
  const reader = passageReader(secrets, before);
  let { position } = stored;
  for await (const piece of follower.read(id, position)) {
    for (const entry of piece.entries) {
      if (!reader.continuesWith(entry)) return undefined;
      reader.add(entry);
    }
    position = piece.position;
    if (pace.isDue) await pace.pause();
  }
  const hasGrown = reader.progress().last !== before.last;
  return hasGrown ? { agent: stored.agent, position, reader } : undefined;
}

async function readWhole({ follower, pace, secrets }: Updating, id: string) {
  const reader = passageReader(secrets);
  let agent: string | undefined;
  let position: string | null = null;
  for await (const piece of follower.read(id)) {
    agent ??= piece.header?.agent.toLowerCase();
    for (const entry of piece.entries) reader.add(entry);
    position = piece.position;
    if (pace.isDue) await pace.pause();
  }
  return { agent: agent ?? "", position, reader };
}

/** Counts the leading passages that are indexed already, and notes which of them are now abandoned. */
async function keepSame(
  { database, pace }: Updating,
  session: number,
  passages: Passage[],
  branch: Set<string>,
): Promise<number> {
  const { sql } = database;
  for (const { place, entry, text, turn } of passages) {
    const { platform, user, chat, role } = turn.speaker;
    const row = sql.get`
      SELECT passages.id, abandoned FROM passages
      JOIN texts ON texts.rowid = passages.id JOIN speakers ON speakers.id = speaker
      WHERE (session, place, entry, text) = (${session}, ${place}, ${entry}, ${text})
      AND (platform, user, chat, role) = (${platform}, ${user}, ${chat}, ${role})`;
    if (!row) return place;
    const abandoned = Number(!branch.has(entry));
    if (row.abandoned !== abandoned) {
      sql.run`UPDATE passages SET abandoned = ${abandoned} WHERE id = ${Number(row.id)}`;
    }
    if (pace.isDue) await pace.pause();
  }
  return passages.length;
}

function insert(
  database: Database,
  session: Pick<Stored, "number" | "agent">,
  { place, turn, entry, time, name, text }: Passage,
  isAbandoned: boolean,
): void {
  const { sql } = database;
  const speaker = idOf(database, session.agent, turn.speaker);
  const { lastInsertRowid: id } = sql.run`
    INSERT INTO passages VALUES (NULL, ${session.number}, ${place}, ${turn.start}, ${speaker},
    ${entry}, ${time}, ${name}, ${Number(isAbandoned)})`;
  const words = wordsOf(name === null ? `${turn.question}\n${text}` : text).join(" ");
  sql.run`INSERT INTO texts (rowid, words, text) VALUES (${id}, ${words}, ${text})`;
}

function idOf({ sql }: Database, agent: string, speaker: Speaker): number {
  const { platform, user, chat, thread = "", role } = speaker;
  const isGroup = Number(speaker.group);
  const known = sql.get`
    SELECT id FROM speakers WHERE (agent, platform, user, chat, thread, isGroup, role) =
    (${agent}, ${platform}, ${user}, ${chat}, ${thread}, ${isGroup}, ${role})`;
  if (known) return Number(known.id);
  const { lastInsertRowid } = sql.run`
    INSERT INTO speakers VALUES
    (NULL, ${agent}, ${platform}, ${user}, ${chat}, ${thread}, ${isGroup}, ${role})`;
  return Number(lastInsertRowid);
}
