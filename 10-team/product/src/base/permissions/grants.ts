// Grants: what has been allowed "in this chat". Under `server` they survive a restart.
import type { Queue } from "../../../../src/core/queue.ts";
import { mayUse } from "../../../../src/core/sender.ts";
import type { Grant } from "../../core/consent.ts";
import { DAY } from "../../lib/duration.ts";

const LIFETIME_MS = 30 * DAY;

/** Used as a stored list: no worker takes jobs from it. Each session has a lane. */
type GrantQueue = Queue<Grant & { expires: number }>;

export type Grants = ReturnType<typeof chatGrants>;

export function chatGrants(queue: GrantQueue, now: () => Date) {
  async function list(session?: string) {
    return (await queue.waiting(session)).filter(({ data }) => data.expires > now().getTime());
  }

  async function covers(wanted: Grant): Promise<boolean> {
    const keys = ["tool", "concern", "rule"] as const;
    return (await list(wanted.session)).some(
      ({ data }) => keys.every((key) => data[key] === wanted[key]) && mayUse(wanted, data),
    );
  }

  async function add(grant: Grant): Promise<void> {
    if (await covers(grant)) return;
    const time = now().getTime();
    for (const old of await queue.waiting()) if (old.data.expires <= time) await queue.drop(old);
    const data = { ...grant, expires: time + LIFETIME_MS };
    await queue.add({ id: `grant:${crypto.randomUUID()}`, lane: grant.session, data });
  }

  return { list, covers, add, drop: queue.drop };
}
