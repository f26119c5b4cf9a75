// Forwards a worker's live events and metrics to the gateway, which serves the API.

import type { Feature } from "../../../../src/core/feature.ts";
import type { Peers } from "../../server/peers.ts";
import type { Counts } from "./counts.ts";
import type { Events, LiveEvent } from "./events.ts";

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
    for (const count of counts.counters) notices.tell("live", { count });
    counts.counters.clear();
    // The reply travels through the outbox, and must not overtake its own deltas.
    await notices.flush();
    return text;
  };
}
