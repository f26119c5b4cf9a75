// How many model calls each person's latest message, or each run of a job, has led to. The counts
// are in the store, so they outlive a restart and every worker sees the same ones.
import { randomUUID } from "node:crypto";
import type { Store } from "../../../../src/core/queue.ts";
import { identityOf, type Origin } from "../../../../src/core/sender.ts";

/** How many counts to keep for each conversation. The least recently used is dropped first. */
const MOST_KEPT = 50;

export interface Count {
  /** New with each message. */
  id: string;
  used: number;
  /** A teammate is waiting for the next allowance. */
  paused?: boolean;
  /** The person was asked in the terminal, and said to stop. */
  declined?: boolean;
  /** A turn in the person's chat has ended by saying that the calls are used up. */
  told?: boolean;
}

export type Counts = ReturnType<typeof callCounts>;

export const freshCount = (): Count => ({ id: randomUUID(), used: 0 });

/** A helper has the same key as whoever started it. People in a group each have their own. */
function keyOf(from: Origin) {
  const { conversation } = from.delegate ?? from;
  return { conversation, holder: from.schedule?.run ?? identityOf(from) };
}

export function sharesAllowance(first: Origin, second: Origin): boolean {
  const [one, other] = [keyOf(first), keyOf(second)];
  return one.conversation === other.conversation && one.holder === other.holder;
}

export function callCounts(store: () => Pick<Store, "update">) {
  /** Changes the count atomically, and returns what it was before. */
  async function change(from: Origin, edit: (count: Count) => Count): Promise<Count> {
    const { conversation, holder } = keyOf(from);
    let before = freshCount();
    await store().update<[string, Count][]>(`allowance:${conversation}`, (all = []) => {
      before = all.find(([key]) => key === holder)?.[1] ?? before;
      const others = all.filter(([key]) => key !== holder).slice(1 - MOST_KEPT);
      return [...others, [holder, edit(before)]];
    });
    return before;
  }

  return { change, read: (from: Origin) => change(from, (count) => count) };
}
