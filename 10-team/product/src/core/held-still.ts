// Caches a layer of the system prompt whose source changes often. Any change loses the prompt cache, so
// the layer is read only when a session opens, and after a compaction, which loses the cache anyway.
import type { Feature } from "../../../src/core/feature.ts";
import type { Sender } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Log } from "./session-store.ts";

/** Several chats may share a session. Senders with different audiences never share a layer. */
export function heldStill(
  read: (session: Session, sender: Sender) => string,
  audienceOf = (_sender: Sender) => "",
): Feature {
  const layers = new WeakMap<Log, Map<string, string>>();
  return {
    prompt(session, _tools, sender) {
      const held = layers.get(session.log) ?? new Map<string, string>();
      const layer = held.get(audienceOf(sender)) ?? read(session, sender);
      layers.set(session.log, held.set(audienceOf(sender), layer));
      return [layer];
    },
    observe(event, session) {
      if (event.type === "compaction_end" && event.result) layers.delete(session.log);
    },
  };
}
