// /channels: how each channel is, and what has not been delivered.
import { randomUUID } from "node:crypto";
import type { Command } from "../../../src/core/command.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { Outbox, Outgoing } from "../core/outbox.ts";
import { columns } from "../lib/columns.ts";
import { count } from "../lib/text.ts";
import type { Supervisor } from "./supervisor.ts";

const MOST_LISTED = 10;

export function channelsCommand(
  channels: Supervisor,
  outbox: Outbox,
  undelivered: Outbox,
): Command {
  async function show(): Promise<string> {
    const health = [...channels.health()].map(([name, { state, detail }]): [string, string] => [
      name,
      `${state} ${detail}`,
    ]);
    const delayed = (await outbox.waiting()).filter(({ data }) => data.trouble);
    const kept = await undelivered.waiting();
    const advice =
      kept.length > 0 ? ["/channels retry sends those again; discard drops them."] : [];
    const trouble = [...listed("Delayed", delayed), ...listed("Undelivered", kept), ...advice];
    return [columns(health), ...trouble].join("\n");
  }

  return {
    name: "channels",
    usage: "[retry | discard]",
    description: "Show each channel, and any undelivered messages",
    readOnly: (args) => !args,
    complete: () => ["retry", "discard"],
    async execute(args, _session, { sender }) {
      if (!args) return await show();
      const retrying = /^retry$/i.test(args);
      if (!retrying && !/^discard$/i.test(args))
        throw new Error("Write /channels retry, or discard.");
      if (!retrying && sender.role !== "owner") throw new Error("Only the owner can discard them.");
      const kept = await undelivered.waiting();
      for (const job of kept) {
        const data = { ...job.data, trouble: undefined };
        if (retrying) await outbox.add({ id: randomUUID(), lane: job.lane, data });
        await undelivered.drop(job);
      }
      return `${retrying ? "Trying" : "Dropped"} ${count(kept.length, "message")}.`;
    },
  };
}

function listed(label: string, jobs: Job<Outgoing>[]): string[] {
  const lines = jobs
    .slice(-MOST_LISTED)
    .map(({ lane, data }) => `  ${lane}: ${data.trouble?.reason}`);
  return jobs.length > 0 ? [`${label}: ${jobs.length}`, ...lines] : [];
}
