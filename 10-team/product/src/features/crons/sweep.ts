// Removes the stored state of jobs that no longer exist.
import type { State } from "../../../../src/core/queue.ts";
import { keyFor } from "../../core/origins.ts";
import { HOUR } from "../../lib/duration.ts";
import { wentBack } from "./clock-jumps.ts";
import { doneKey } from "./one-offs.ts";

const KEY = "crons:known";
/** An editor or git may remove a file for a while. If its cursor were lost, the job could run twice. */
const GRACE_MS = 24 * HOUR;

/** Each job, and since when it has been missing. */
type Known = [id: string, missingSince: number | null][];

/** `recheck` is called when a job goes missing, and again if the clock is then set back. */
export function sweeper(store: State, recheck: (id: string) => Promise<void>) {
  let known: Known | undefined;

  return async function sweep(present: string[], time: number): Promise<void> {
    known ??= (await store.get<Known>(KEY)) ?? [];
    const next = new Map<string, number | null>(present.map((id) => [id, null]));
    for (const [id, missingSince] of known) {
      if (next.has(id)) {
        if (missingSince) await store.set(doneKey(id), undefined);
      } else if (missingSince === null || wentBack(missingSince, time)) {
        await recheck(id);
        next.set(id, time);
      } else if (time - missingSince < GRACE_MS) {
        next.set(id, missingSince);
      } else {
        await store.set(`cron:${id}`, undefined);
        await store.set(`allowance:${keyFor("cron", id)}`, undefined);
        await store.set(`conversation:${keyFor("cron", id)}`, undefined);
        await store.set(doneKey(id), undefined);
      }
    }
    if (JSON.stringify([...next]) !== JSON.stringify(known)) await store.set(KEY, [...next]);
    known = [...next];
  };
}
