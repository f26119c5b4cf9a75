// Tracks what each teammate is doing, and can abort its turn.

import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Send } from "../../engine/turn.ts";
import type { SharedTurns } from "../../server/peers.ts";
import type { Member } from "./store.ts";

export type Activity = ReturnType<typeof activities>;

/** `shared` lists the turns of other workers, but not how far they have got. */
export function activities(show: (name: string, event: AgentEvent) => void, shared?: SharedTurns) {
  const turns = new Map<string, { doing: string; stop: AbortController }>();

  function track(send: Send): Send {
    return async (session, message, caller) => {
      const { conversation, delegate } = caller.sender;
      const name = delegate?.member?.name;
      if (!name) return await send(session, message, caller);

      const turn = { doing: "thinking", stop: new AbortController() };
      const emit = (event: AgentEvent) => {
        if (event.type === "turn_start") turn.doing = "thinking";
        if (event.type === "tool_execution_start") turn.doing = `running ${event.toolName}`;
        caller.emit(event);
        show(name, event);
      };
      turns.set(conversation, turn);
      const signal = AbortSignal.any([caller.signal, turn.stop.signal]);
      return await send(session, message, { ...caller, emit, signal }).finally(() =>
        turns.delete(conversation),
      );
    };
  }

  async function of({ from }: Member): Promise<string | undefined> {
    const here = turns.get(from.conversation);
    return here?.doing ?? ((await shared?.find(from.conversation)) && "at work");
  }

  async function abort({ from }: Member): Promise<void> {
    turns.get(from.conversation)?.stop.abort();
    const job = await shared?.find(from.conversation);
    if (job) await shared?.stop([job]);
  }

  return { track, of, abort };
}
