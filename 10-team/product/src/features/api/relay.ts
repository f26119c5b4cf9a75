// Carries a worker's live events and counts to the gateway, whose API shows them as its own.

import type { Feature } from "../../../../src/core/feature.ts";
import type { Peers } from "../../server/peers.ts";
import type { Events, LiveEvent } from "./events.ts";
import type { Counts } from "./metrics.ts";

type Notice = { event: LiveEvent } | { count: Parameters<Counts["add"]> };

/** Returns the API's `output` hook. */
export function relay(
  { notices, isGateway }: Peers,
  events: Events,
  counts: Counts,
): Feature["output"] {
  if (isGateway) {
    notices.hear<Notice>("live", (notice) =>
      "event" in notice ? events.publish(notice.event) : counts.add(...notice.count),
    );
    return events.output;
  }
  events.subscribe((event) => notices.tell("live", { event }));
  return async (answer) => {
    const text = await events.output(answer);
    for (const [name, series] of counts.counters) {
      for (const each of series) notices.tell("live", { count: [name, ...each] });
    }
    counts.counters.clear();
    // The reply goes by the outbox, and must not get there before its own pieces.
    await notices.flush();
    return text;
  };
}
