// A background command lives in the worker that started it. The gateway asks the workers for such
// activities, and tells them which to stop.

import type { Activity } from "../../core/activity.ts";
import type { Notices } from "../../server/peers.ts";
import type {} from "./notices.ts";

/** /stop must not wait long for a worker that has frozen. */
const PATIENCE_MS = 2000;

interface Listing {
  question: string;
  activities: Omit<Activity, "stop">[];
}

export function answerGateway(
  notices: Notices,
  running: () => Promise<Activity[]>,
  failed: (error: unknown) => void,
): void {
  async function list(question: string): Promise<void> {
    const activities = (await running()).map(({ id, what, from }) => ({ id, what, from }));
    notices.tell("activities", { question, activities } satisfies Listing);
  }

  async function stop(id: string): Promise<void> {
    await (await running()).find((each) => each.id === id)?.stop();
  }

  notices.hear<string>("list-activities", (question) => void list(question).catch(failed));
  notices.hear<string>("stop-activity", (id) => void stop(id).catch(failed));
}

/** Returns a function that lists the activities of the other workers. */
export function askWorkers(notices: Notices, countOthers: () => Promise<number>) {
  const asking = new Map<string, (listing: Listing) => void>();
  notices.hear<Listing>("activities", (listing) => asking.get(listing.question)?.(listing));

  return async function activities(): Promise<Activity[]> {
    const expected = await countOthers();
    if (expected <= 0) return [];
    const question = crypto.randomUUID();
    const listings: Listing[] = [];
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, PATIENCE_MS);
    asking.set(question, (listing) => listings.push(listing) >= expected && resolve());
    notices.tell("list-activities", question);
    await promise;
    clearTimeout(timer);
    asking.delete(question);

    return listings
      .flatMap((listing) => listing.activities)
      .map((each) => ({ ...each, stop: async () => notices.tell("stop-activity", each.id) }));
  };
}
