// Wraps each turn, and passes the loop's events on to extensions.

import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import type { Reply, UserMessage } from "../../../../src/core/model.ts";
import type { Session } from "../../../../src/core/session.ts";
import { piEvents } from "../../compat/pi-events.ts";
import type { PiEvent } from "../../compat/pi-types.ts";
import type { Send } from "../../engine/turn.ts";
import { beforeHook, compactionEnded } from "./changes.ts";
import type { EventName } from "./events.ts";
import type { Host } from "./host.ts";
import { applyInputHandlers, beforeAgentStart } from "./input.ts";
import { enqueue } from "./send.ts";
import type { SessionScope } from "./sessions.ts";

export function wrapSend(host: Host, next: Send): Send {
  const { sessions } = host;

  async function runTurn(scope: SessionScope, typed: UserMessage | null, caller: Caller) {
    const { session } = scope;
    const state = sessions.of(session);
    const input = typed && (await applyInputHandlers(host, scope, typed));
    if (typeof input === "string") return replyOf(input);

    const steer: Caller["steer"] = async (add) => {
      async function offer(given: UserMessage): Promise<boolean> {
        const message = await applyInputHandlers(host, scope, given, "steer");
        return typeof message === "string" || (await add(message));
      }
      await sessions.drain(scope);
      for (const each of state.waiting.filter(({ steers }) => steers)) {
        if (await offer(each.message)) state.waiting.splice(state.waiting.indexOf(each), 1);
      }
      await caller.steer?.(offer);
    };
    const translate = piEvents(host.shapes(session), session.llm.model, host.app().now);
    state.turn = { translate, index: -1 };
    try {
      const message = await beforeAgentStart(host, scope, input);
      return await next(session, message, { ...caller, steer, before: beforeHook(host, scope) });
    } finally {
      await sessions.drain(scope);
      state.turn = undefined;
    }
  }

  return (session, message, caller) => {
    const { sender, ui, signal } = caller;
    const scope = { session, sender, ui, signal };
    const { waiting } = sessions.of(session);
    return sessions.during(scope, async () => {
      let reply = await runTurn(scope, message, caller);
      for (let more = waiting.shift(); more; more = waiting.shift()) {
        if (signal.aborted || (await enqueue(host, sender, more.message))) continue;
        reply = await runTurn(scope, more.message, caller);
      }
      const queued = await host.app().inbox.waiting(sender.conversation);
      const isOver = sender.delegate || queued.length === 0;
      if (isOver) sessions.notify(scope, "agent_settled", { aborted: signal.aborted });
      return reply;
    });
  };
}

function replyOf(text: string): Reply {
  const content: Reply["content"] = [{ type: "text", text }];
  return { role: "assistant", content, model: "brine", stopReason: "end_turn" };
}

function isForwarded(event: PiEvent): event is Extract<PiEvent, { type: EventName }> {
  return /^(agent_(start|end)|message_(start|update)|tool_execution_.+)$/.test(event.type);
}

export function observe(host: Host, event: AgentEvent, session: Session): void {
  const { sessions } = host;
  const scope = sessions.scopeOf(session.log);
  const { turn } = sessions.of(session);
  if (scope && event.type === "compaction_end") compactionEnded(host, scope, event);
  if (!scope || !turn) return;
  const events = [...turn.translate(event)];
  // `beforeStoring` has already emitted this event, while the message could still be changed.
  if (event.type === "message_end") return;
  for (const each of events) {
    if (each.type === "turn_start") {
      const timestamp = host.app().now().getTime();
      sessions.notify(scope, each.type, { turnIndex: ++turn.index, timestamp });
    } else if (each.type === "turn_end") {
      sessions.notify(scope, each.type, { ...each, turnIndex: turn.index });
    } else if (isForwarded(each)) sessions.notify(scope, each.type, each);
  }
}
