// Pauses a teammate whose allowance is used up. Its job goes back in the inbox, so that it holds no
// worker while it waits, and its turn goes on from the same place when the allowance is renewed.
import type { Inbox, Incoming } from "../../../../src/core/inbox.ts";
import type { UserMessage } from "../../../../src/core/model.ts";
import type { Job } from "../../../../src/core/queue.ts";
import type { Origin } from "../../../../src/core/sender.ts";
import { MINUTE } from "../../lib/duration.ts";
import { type Count, type Counts, sharesAllowance } from "./counts.ts";

/** A renewal resumes the job at once. Rechecking covers a crash during a renewal, and a raised limit. */
const RECHECK_MS = MINUTE;
const NOTE =
  "The teammates are paused, because the model calls for the user's last message are used up. " +
  "They go on by themselves when the user says so.";

interface Options {
  counts: Counts;
  inbox: Inbox;
  isSpent(count: Count): boolean;
  now(): Date;
}

export function pausing({ counts, inbox, isSpent, now }: Options) {
  /** Starts a turn for the lead, which has no calls left either, and so asks the person. */
  function noticeFor({ delegate, agent: _agent, ...person }: Origin, { id }: Count): Job<Incoming> {
    const from = { ...person, conversation: (delegate ?? person).conversation };
    const message: UserMessage = { role: "user", content: [], notes: [NOTE], hops: 1 };
    return { id: `allowance:${id}`, lane: from.conversation, data: { from, message } };
  }

  /** For a job that has been taken. True if it was put back, and so must not run now. */
  async function pauseIfSpent(job: Job<Incoming>): Promise<boolean> {
    const { from } = job.data;
    const count = await counts.change(from, (old) =>
      isSpent(old) ? { ...old, paused: true } : old,
    );
    job.data.paused = isSpent(count) || undefined;
    if (!job.data.paused) return false;

    if (!count.told) await inbox.add(noticeFor(from, count));
    await inbox.save(job, now().getTime() + RECHECK_MS);
    // A renewal that came while the job was still taken could not see it.
    if ((await counts.read(from)).id !== count.id) await resume(from, count);
    return true;
  }

  /** `spent` is the count that a renewal has replaced. */
  async function resume(from: Origin, spent: Count): Promise<void> {
    await inbox.drop(noticeFor(from, spent));
    for (const job of await inbox.waiting()) {
      if (!job.data.paused || !sharesAllowance(job.data.from, from)) continue;
      await inbox.save({ ...job, data: { ...job.data, paused: undefined } }, now().getTime());
    }
  }

  return { pauseIfSpent, resume };
}
