// Ranks the passages that match a query, and gathers what was said around each of the best.

import type { Database } from "./database.ts";
import type { Progress, Speaker } from "./passages.ts";

const MOST_HITS = 6;
/** How many passages are shown before and after the one that matches. */
const [BEFORE, AFTER] = [1, 3];
/** How many matches are looked at first. Copies in forks may use them up, and then more are. */
const FIRST_MATCHES = 64;

export interface Shown {
  place: number;
  entry: string;
  time: string;
  /** The person's name. Null for the agent. */
  name: string | null;
  text: string;
  /** The same message has a passage before this one, or after it. */
  hasEarlier: number;
  hasLater: number;
}

export interface Hit extends Pick<Progress, "holdsOutside" | "guests"> {
  session: string;
  speaker: Speaker;
  /** It is on a branch that the session has gone back from. */
  isAbandoned: boolean;
  passages: Shown[];
}

export type KnownSpeaker = Speaker & { id: number };

export interface Query {
  keywords: string[];
  /** Only their turns are matched or shown. */
  speakers: KnownSpeaker[];
  /** Whether the model has this entry in front of it already. */
  isInContext(entry: string, time: string): boolean;
}

interface Match {
  session: number;
  place: number;
  turn: number;
  speaker: number;
  entry: string;
  time: string;
  abandoned: number;
}

/** Everyone who has spoken to one of these agents, once for each chat and role. */
export function speakersTo({ sql }: Database, agents: string[]): KnownSpeaker[] {
  const rows = sql.all`
    SELECT * FROM speakers WHERE agent IN (SELECT value FROM json_each(${JSON.stringify(agents)}))`;
  return rows.map(({ isGroup, thread, ...row }) => {
    return { ...row, group: isGroup === 1, thread: thread || undefined } as KnownSpeaker;
  });
}

export function find(database: Database, query: Query): Hit[] {
  for (let most = FIRST_MATCHES; ; most *= 16) {
    const matches = bestMatches(database, query, most);
    const hits = hitsAmong(database, query, matches);
    if (hits.length === MOST_HITS || matches.length < most) return hits;
  }
}

/** By BM25, and then the newest first. */
function bestMatches({ sql }: Database, { keywords, speakers }: Query, most: number): Match[] {
  const anyWord = keywords.map((word) => `"${word}"`).join(" OR ");
  const ids = JSON.stringify(speakers.map(({ id }) => id));
  return sql.all`
    SELECT session, place, turn, speaker, entry, time, abandoned
    FROM texts CROSS JOIN passages ON passages.id = texts.rowid
    WHERE texts MATCH ${anyWord} AND speaker IN (SELECT value FROM json_each(${ids}))
    ORDER BY bm25(texts), time DESC, abandoned LIMIT ${BigInt(most)}` as unknown as Match[];
}

function hitsAmong(database: Database, query: Query, matches: Match[]): Hit[] {
  const { sql } = database;
  // A fork repeats entries with their ids and times. Imported sessions can share an id.
  const keyOf = ({ entry, time, text }: Shown) => `${entry} ${time} ${text}`;
  const seen = new Set<string>();
  const hits: Hit[] = [];
  for (const match of matches) {
    const speaker = query.speakers.find(({ id }) => id === match.speaker);
    if (!speaker || query.isInContext(match.entry, match.time)) continue;
    const passages = around(database, match, speaker, query.speakers).filter(
      (each) => !seen.has(keyOf(each)) && !query.isInContext(each.entry, each.time),
    );
    if (!passages.some(({ place }) => place === match.place)) continue;
    for (const passage of passages) seen.add(keyOf(passage));

    const row = sql.get`SELECT id, progress FROM sessions WHERE number = ${match.session}`;
    const { holdsOutside, guests }: Progress = JSON.parse(String(row?.progress));
    const [session, isAbandoned] = [String(row?.id), match.abandoned === 1];
    hits.push({ session, speaker, isAbandoned, passages, holdsOutside, guests });
    if (hits.length === MOST_HITS) break;
  }
  return hits;
}

/** The match, the start of its turn, and its neighbours from the same chat that the reader may see. */
function around({ sql }: Database, match: Match, speaker: Speaker, readable: KnownSpeaker[]) {
  const { session, place, turn, abandoned } = match;
  const sameChat = readable.filter(
    ({ platform, chat }) => platform === speaker.platform && chat === speaker.chat,
  );
  const ids = JSON.stringify(sameChat.map(({ id }) => id));
  const near = Array.from({ length: BEFORE + 1 + AFTER }, (_, index) => place - BEFORE + index);
  const places = JSON.stringify([turn, ...near]);
  return sql.all`
    SELECT place, entry, time, name, text,
      (SELECT entry FROM passages WHERE session = it.session AND place = it.place - 1) IS entry
        AS hasEarlier,
      (SELECT entry FROM passages WHERE session = it.session AND place = it.place + 1) IS entry
        AS hasLater
    FROM passages AS it CROSS JOIN texts ON texts.rowid = it.id
    WHERE session = ${session} AND place IN (SELECT value FROM json_each(${places}))
    AND +speaker IN (SELECT value FROM json_each(${ids}))
    AND (abandoned = ${abandoned} OR turn = ${turn} AND NOT abandoned AND name IS NOT NULL)
    ORDER BY place` as unknown as Shown[];
}
