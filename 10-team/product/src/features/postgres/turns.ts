// The turns that are under way in any process. They are the jobs of the inbox that have been taken.
import type { Incoming } from "../../../../src/core/inbox.ts";
import type { Job } from "../../../../src/core/queue.ts";
import { type Database, notify } from "./database.ts";
import { HOLDER_IS_DEAD, jobsIn } from "./queue.ts";

const INBOX = "queue:inbox";
const TAKEN = "FROM brine.jobs WHERE queue = 'inbox' AND holder IS NOT NULL";

export function turnsIn(database: Database) {
  const { query, transaction, watch } = database;

  /** Includes a turn whose worker has died, since another worker would resume it. */
  async function find(conversation: string): Promise<Job<Incoming> | undefined> {
    return jobsIn<Incoming>(await query(`SELECT * ${TAKEN} AND lane = $1`, [conversation]))[0];
  }

  const all = async () => jobsIn<Incoming>(await query(`SELECT * ${TAKEN} ORDER BY added`));

  async function isBusy(conversation: string): Promise<boolean> {
    const living = `SELECT ${TAKEN} AND lane = $1 AND NOT ${HOLDER_IS_DEAD}`;
    return Boolean((await query(living, [conversation])).rowCount);
  }

  /** The request is stored, so it holds even if the worker dies before it is notified. */
  async function stop(jobs: Job<Incoming>[]): Promise<void> {
    await transaction(INBOX, async (query) => {
      const { rows } = await query(
        "UPDATE brine.jobs SET stopped = true WHERE id = ANY ($1) AND holder IS NOT NULL RETURNING ticket",
        [jobs.map(({ id }) => id)],
      );
      for (const { ticket } of rows) await notify(query, "stop", ticket);
    });
  }

  /**
   * Calls `stop` for each of this process's turns that is asked to stop, until `signal` is aborted.
   */
  async function onStopRequests(signal: AbortSignal, stop: (conversation: string) => void) {
    // In the inbox's own transaction, so that the conversation cannot have begun its next turn.
    await watch("stop", signal, () =>
      transaction(INBOX, async (query, lease) => {
        const { rows } = await query(`SELECT lane ${TAKEN} AND stopped AND holder = $1`, [
          lease.id,
        ]);
        for (const { lane } of rows) stop(lane);
      }),
    );
  }

  /** Calls `seen` with other processes' turns at each change, until `signal` is aborted. */
  async function follow(signal: AbortSignal, seen: (conversations: string[]) => Promise<void>) {
    await watch(INBOX, signal, async () => {
      const { id } = await database.up();
      const others = `SELECT lane ${TAKEN} AND holder != $1 AND NOT ${HOLDER_IS_DEAD}`;
      await seen((await query(others, [id])).rows.map(({ lane }) => lane));
    });
  }

  return { find, all, isBusy, stop, onStopRequests, follow };
}
