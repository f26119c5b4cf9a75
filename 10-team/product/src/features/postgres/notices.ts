// Best-effort messages between processes. A notification holds only 8000 bytes, so it carries the id
// of a row. A missed notice is not sent again: use a queue for anything that must arrive.
import type { Notices } from "../../server/peers.ts";
import { type Database, notify } from "./database.ts";

/** Notices within this time share a row, as the pieces of a streamed reply do. */
const BATCH_MS = 40;

export function notices(database: Database): Notices {
  const unsent = new Map<string, unknown[]>();
  let timer: NodeJS.Timeout | undefined;
  let sending: Promise<unknown> = Promise.resolve();
  let receiving: Promise<unknown> = Promise.resolve();

  function tell(topic: string, notice: unknown): void {
    const batch = unsent.get(topic) ?? [];
    batch.push(notice);
    unsent.set(topic, batch);
    timer ??= setTimeout(flush, BATCH_MS);
  }

  async function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    for (const [topic, batch] of unsent) {
      sending = sending.then(() => send(topic, batch)).catch(() => {});
    }
    unsent.clear();
    await sending;
  }

  async function send(topic: string, batch: unknown[]): Promise<void> {
    const { rows } = await database.query(
      `WITH old AS (DELETE FROM brine.notices WHERE time < now() - interval '1 minute')
       INSERT INTO brine.notices (body) VALUES ($1) RETURNING id`,
      [JSON.stringify(batch)],
    );
    await notify(database.query, `notice:${topic}`, rows[0].id);
  }

  function hear<Notice>(topic: string, listener: (notice: Notice) => void): void {
    async function read(id: string): Promise<void> {
      const { rows } = await database.query("SELECT body FROM brine.notices WHERE id = $1", [id]);
      for (const notice of JSON.parse(rows[0]?.body ?? "[]")) listener(notice);
    }
    database.events.on(`topic:notice:${topic}`, (id) => {
      receiving = receiving.then(() => read(id)).catch(() => {});
    });
  }

  async function catchUp(): Promise<void> {
    await database.ping();
    await receiving;
  }

  return { tell, flush, hear, catchUp };
}
