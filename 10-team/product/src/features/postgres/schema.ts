// Brine's tables. JSON is kept as text, since jsonb refuses a NUL or half a surrogate pair.
import { NAME } from "../../lib/name.ts";
import type { Database, Query } from "./database.ts";

const VERSION = 1;

const TABLES = `
  CREATE SCHEMA IF NOT EXISTS brine;
  CREATE TABLE brine.version (version integer NOT NULL);
  INSERT INTO brine.version VALUES (${VERSION});
  CREATE TABLE brine.state (key text PRIMARY KEY, value text NOT NULL);

  CREATE TABLE brine.seen (id text PRIMARY KEY, time bigint NOT NULL);
  CREATE INDEX ON brine.seen (time);
  CREATE TABLE brine.jobs (
    id text PRIMARY KEY, ticket uuid NOT NULL UNIQUE, queue text NOT NULL, lane text NOT NULL,
    added timestamptz NOT NULL DEFAULT now(), holder bigint,
    interrupted boolean NOT NULL DEFAULT false, stopped boolean NOT NULL DEFAULT false,
    data text NOT NULL);
  CREATE INDEX ON brine.jobs (queue, lane, added);
  CREATE INDEX ON brine.jobs (queue) WHERE holder IS NOT NULL;

  CREATE TABLE brine.sessions (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, id text NOT NULL UNIQUE,
    updated bigint NOT NULL, name text, header text NOT NULL, summary text NOT NULL);
  CREATE INDEX ON brine.sessions (updated, number);
  CREATE TABLE brine.entries (
    session bigint REFERENCES brine.sessions ON DELETE CASCADE, sequence integer,
    entry text NOT NULL, said text NOT NULL, PRIMARY KEY (session, sequence));

  CREATE UNLOGGED TABLE brine.notices (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, time timestamptz NOT NULL DEFAULT now(),
    body text NOT NULL);
  CREATE INDEX ON brine.notices (time);`;

/** Added without a new version, since a Brine that lacks them can use the other tables. */
const RECORD_TABLES = `
  CREATE TABLE brine.records (name text PRIMARY KEY, head text NOT NULL);
  CREATE TABLE brine.record_rows (
    record text, id text, position bigint NOT NULL, revision bigint NOT NULL, session text,
    shown boolean NOT NULL, open boolean NOT NULL, kept boolean NOT NULL, files text NOT NULL,
    data text NOT NULL, PRIMARY KEY (record, id));
  CREATE INDEX ON brine.record_rows (record, position);
  CREATE INDEX ON brine.record_rows (record, revision);
  CREATE INDEX ON brine.record_rows (session);
  CREATE INDEX ON brine.record_rows (record) WHERE open;`;

async function hasTable(query: Query, table: string): Promise<boolean> {
  const sql = "SELECT 1 FROM pg_tables WHERE schemaname = 'brine' AND tablename = $1";
  return (await query(sql, [table])).rows.length > 0;
}

/** False for a database that Brine has not used yet. Throws if a newer Brine has. */
export async function hasTables(query: Query, name: string): Promise<boolean> {
  if (!(await hasTable(query, "version"))) return false;
  const { rows } = await query("SELECT version FROM brine.version");
  if (rows[0]?.version <= VERSION) return true;
  throw new Error(
    `${name} was written by a newer ${NAME}, and is left as it is. Upgrade to use it.`,
  );
}

export async function prepare({ transaction, name }: Database): Promise<void> {
  await transaction("schema", async (query) => {
    if (!(await hasTables(query, name))) await query(TABLES);
    if (!(await hasTable(query, "records"))) await query(RECORD_TABLES);
  });
}
