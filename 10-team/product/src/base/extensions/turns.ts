// A turn as extensions see it: its input, its start, the loop's events, and its end.
import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import type { Reply, UserMessage } from "../../../../src/core/model.ts";
import type { Session } from "../../../../src/core/session.ts";
import { piEvents } from "../../compat/pi-events.ts";
import type { Send } from "../../engine/turn.ts";
import { beforeIn, compactionEnded } from "./changes.ts";
import type { Host } from "./host.ts";
import { hear, prepare } from "./input.ts";
import { mail } from "./send.ts";
import type { InSession } from "./visits.ts";

export function wrapSend(host: Host, next: Send): Send {
  const { visits } = host;

  async function runTurn(scope: InSession, typed: UserMessage | null, caller: Caller) {
    const { session } = scope;
    const visit = visits.of(session);
    const heard = typed && (await hear(host, scope, typed));
    if (typeof heard === "string") return handled(heard);

    const steer: Caller["steer"] = async (add) => {
      async function offer(given: UserMessage): Promise<boolean> {
        const message = await hear(host, scope, given, "steer");
        return typeof message === "string" || (await add(message));
      }
      await visits.caughtUp(scope);
      for (const each of visit.waiting.filter(({ steers }) => steers)) {
        if (await offer(each.message)) visit.waiting.splice(visit.waiting.indexOf(each), 1);
      }
      await caller.steer?.(offer);
    };
    const translate = piEvents(host.shapes(session), session.llm.model, host.parts().now);
    visit.turn = { translate, index: -1 };
    try {
      const message = await prepare(host, scope, heard);
      return await next(session, message, { ...caller, steer, before: beforeIn(host, scope) });
    } finally {
      await visits.caughtUp(scope);
      visit.turn = undefined;
    }
  }

  return (session, message, caller) => {
    const { sender, ui, signal } = caller;
    const scope = { session, sender, ui, signal };
    const { waiting } = visits.of(session);
    return visits.during(scope, async () => {
      let reply = await runTurn(scope, message, caller);
      for (let more = waiting.shift(); more; more = waiting.shift()) {
        if (signal.aborted || (await mail(host, sender, more.message))) continue;
        reply = await runTurn(scope, more.message, caller);
      }
      const queued = await host.parts().inbox.waiting(sender.conversation);
      const isOver = sender.delegate || queued.length === 0;
      if (isOver) visits.tell(scope, "agent_settled", { aborted: signal.aborted });
      return reply;
    });
  };
}

function handled(text: string): Reply {
  const content: Reply["content"] = [{ type: "text", text }];
  return { role: "assistant", content, model: "brine", stopReason: "end_turn" };
}

export function observe(host: Host, event: AgentEvent, session: Session): void {
  const { visits } = host;
  const scope = visits.scopeOf(session.log);
  const { turn } = visits.of(session);
  if (scope && event.type === "compaction_end") compactionEnded(host, scope, event);
  if (!scope || !turn) return;
  const events = [...turn.translate(event)];
  // A message was told of before it was stored, so that it could still be changed.
  if (event.type === "message_end") return;
  for (const each of events) {
    switch (each.type) {
      case "turn_start":
        visits.tell(scope, each.type, {
          turnIndex: ++turn.index,
          timestamp: host.parts().now().getTime(),
        });
        break;
      case "turn_end":
        visits.tell(scope, each.type, { ...each, turnIndex: turn.index });
        break;
      case "agent_start":
      case "agent_end":
      case "message_start":
      case "message_update":
      case "tool_execution_start":
      case "tool_execution_end":
        visits.tell(scope, each.type, each);
    }
  }
}
