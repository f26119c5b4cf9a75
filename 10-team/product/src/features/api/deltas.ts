// Masks secrets in a streamed reply, including a secret that is split between two deltas.
import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Log } from "../../core/session-store.ts";
import { redact, startOfPartialSecret } from "../../lib/secrets.ts";

type Observe = (event: AgentEvent, session: Session) => void;

/** Holds back the end of a delta for as long as it could be the start of a secret. */
export function maskingDeltas(observe: Observe, secretsNow: () => string[]): Observe {
  const replies = new WeakMap<Log, { secrets: string[]; held: string }>();

  return (event, session) => {
    function pass(delta = ""): void {
      const assistantMessageEvent = { type: "text_delta", contentIndex: 0, delta } as const;
      if (delta) observe({ type: "message_update", assistantMessageEvent }, session);
    }
    if (event.type === "message_update" && event.assistantMessageEvent.type === "text_delta") {
      const { secrets, held } = replies.get(session.log) ?? { secrets: secretsNow(), held: "" };
      const text = redact(held + event.assistantMessageEvent.delta, secrets);
      const cut = startOfPartialSecret(text, secrets);
      replies.set(session.log, { secrets, held: text.slice(cut) });
      return pass(text.slice(0, cut));
    }
    if (event.type === "message_end") {
      pass(replies.get(session.log)?.held);
      replies.delete(session.log);
    }
    observe(event, session);
  };
}
