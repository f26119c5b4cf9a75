// A backup's queues hold work that may have been done since. This keeps it from being done twice.

import type { Database } from "../../base/store/database.ts";
import { API_PLATFORM } from "../../core/origins.ts";
import { count } from "../../lib/text.ts";

const REASON = "It was waiting when a backup was made, and may have been sent since.";

/** Returns lines for the report. */
export function cancelQueuedWork({ sql, transaction }: Database, now: Date): string[] {
  const time = now.getTime();
  return transaction(() => {
    const trouble = JSON.stringify({ reason: REASON, since: time, tries: 0 });
    const replies = sql.run`UPDATE OR REPLACE jobs SET queue = 'undelivered', id = id || ':kept',
      data = json_set(data, '$.trouble', json(${trouble})) WHERE queue = 'outbox'`;
    const calls = sql.run`DELETE FROM jobs WHERE queue = 'held'`;
    const messages = sql.run`DELETE FROM jobs WHERE queue IN ('inbox', 'downloads')`;
    // Any other queue is emptied too, unless its jobs are known to trigger nothing. A request that
    // is shown in a conversation's record stays listed, so that its card is closed.
    sql.run`DELETE FROM jobs WHERE queue NOT IN ('undelivered', 'job-notes')
      AND NOT (queue = 'shown' AND data ->> 'platform' = ${API_PLATFORM})`;

    // Makes the server read the approval requests again, and cancel those whose calls are gone.
    sql.run`DELETE FROM state WHERE key = 'approvals:announced'`;
    // A channel that catches up on missed messages would otherwise answer them all again.
    sql.run`DELETE FROM state WHERE key GLOB 'channel:*:cursors' OR key GLOB 'channel:*:since'`;
    sql.run`UPDATE state SET value = json_set(value, '$.time', ${time}) WHERE key LIKE 'cron:%'`;

    const some = ({ changes }: typeof calls, noun: string, fate: string) =>
      changes > 0 ? [`${count(Number(changes), noun)} ${fate}`] : [];
    return [
      ...some(calls, "waiting approval", "will be cancelled, so that no call runs twice."),
      ...some(messages, "waiting message", "will not be answered."),
      ...some(replies, "outgoing message", "will be sent only if you say /channels retry."),
    ];
  });
}
