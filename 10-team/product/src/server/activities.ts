// The server's turns and waiting messages, as /running lists them and /stop ends them.

import type { Inbox, Incoming } from "../../../src/core/inbox.ts";
import type { Job } from "../../../src/core/queue.ts";
import { identityOf, type Origin } from "../../../src/core/sender.ts";
import { kindOf } from "../core/origins.ts";
import { type Outbox, post } from "../core/outbox.ts";
import { activityId, type TurnActivity, type WorkSource } from "../core/stopping.ts";
import { excerpt } from "../lib/text.ts";
import { URGENT } from "./admit.ts";
import type { SharedTurns } from "./peers.ts";
import type { Running } from "./running.ts";

export type Waiting = { waiting(lane: string): Promise<Job<Incoming>[]> } & Pick<Inbox, "drop">;

interface Options {
  runs: Running;
  inbox: Inbox;
  outbox: Outbox;
  /** Messages that have not reached the inbox, as their files are still coming. */
  downloads?: Waiting;
  /** The turns of every worker, if there are several. */
  everywhere?: SharedTurns;
}

export function serverWork({ runs, inbox, outbox, downloads, everywhere }: Options): WorkSource {
  async function stop(job: Job<Incoming>): Promise<void> {
    runs.stopJob(job);
    await everywhere?.stop([job]);
  }

  const tell =
    ({ id, data: { from } }: Job<Incoming>) =>
    async (text: string) => {
      if (kindOf(from) !== "person") return;
      await post(outbox, from, { text, about: { failed: true } }, { id: `${id}:reply` });
    };

  function activityOf(job: Job<Incoming>, state = ""): TurnActivity {
    const { from } = job.data;
    // A teammate keeps its id from one turn to the next.
    const id = activityId(from.delegate ? from.conversation : job.id);
    return { id, what: describe(from) + state, from, stop: () => stop(job), tell: tell(job) };
  }

  async function turns(): Promise<TurnActivity[]> {
    const taken = (await everywhere?.all()) ?? runs.jobs();
    const teammates = (await inbox.waiting()).filter(({ data }) => data.from.delegate);
    return [
      ...taken.filter(({ lane }) => !lane.endsWith(URGENT)).map((job) => activityOf(job)),
      ...teammates.map((job) => activityOf(job, job.data.paused ? " (paused)" : " (waiting)")),
    ];
  }

  async function waitingIn(queue: Waiting | undefined, conversation: string) {
    const jobs = (await queue?.waiting(conversation)) ?? [];
    // /stop leaves mail between agents in the queue, since nobody would send it again.
    return jobs
      .filter(({ data }) => !data.message.hops)
      .map((job) => ({
        from: job.data.from,
        tell: tell(job),
        async drop() {
          await queue?.drop(job);
          // A worker may have taken the job meanwhile.
          await stop(job);
        },
      }));
  }

  return {
    turns,
    waiting: async (conversation) => [
      ...(await waitingIn(downloads, conversation)),
      ...(await waitingIn(inbox, conversation)),
    ],
  };
}

function describe(from: Origin): string {
  if (from.delegate?.member) return `The teammate ${from.delegate.member.name}`;
  if (from.schedule) return `A run of the job ${from.schedule.job}`;
  const where = from.group ? `, in the group ${from.chat}` : "";
  return `A turn for ${excerpt(from.name, 40)} (${identityOf(from)})${where}`;
}
