// What each teammate is doing at this moment, in this process, and the way to cut it short.
import type { AgentEvent } from "../../core/events.ts";
import type { Send } from "../../core/loop.ts";
import type { Member } from "./store.ts";

export type Activity = ReturnType<typeof activities>;

export function activities(show: (name: string, event: AgentEvent) => void) {
  const turns = new Map<string, { doing: string; stop: AbortController }>();

  function watching(send: Send): Send {
    return async (session, message, caller) => {
      const { conversation, delegate } = caller.sender;
      const name = delegate?.member?.name;
      if (!name) return await send(session, message, caller);

      const turn = { doing: "thinking", stop: new AbortController() };
      function emit(event: AgentEvent): void {
        if (event.type === "turn_start") turn.doing = "thinking";
        if (event.type === "tool_execution_start") turn.doing = `running ${event.toolName}`;
        caller.emit(event);
        show(name ?? "", event);
      }
      turns.set(conversation, turn);
      const signal = AbortSignal.any([caller.signal, turn.stop.signal]);
      return await send(session, message, { ...caller, emit, signal }).finally(() =>
        turns.delete(conversation),
      );
    };
  }

  return {
    watching,
    of: ({ from }: Member) => turns.get(from.conversation)?.doing,
    abort: ({ from }: Member) => turns.get(from.conversation)?.stop.abort(),
  };
}
