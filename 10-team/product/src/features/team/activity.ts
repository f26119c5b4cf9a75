// What each teammate is doing at this moment, and the way to cut it short.

import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Send } from "../../engine/turn.ts";
import type { SharedTurns } from "../../server/peers.ts";
import type { Member } from "./store.ts";

export type Activity = ReturnType<typeof activities>;

/** `everywhere` knows the turns of other workers, though not how far they have got. */
export function activities(
  show: (name: string, event: AgentEvent) => void,
  everywhere?: SharedTurns,
) {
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

  async function of({ from }: Member): Promise<string | undefined> {
    const here = turns.get(from.conversation);
    return here?.doing ?? ((await everywhere?.find(from.conversation)) && "at work");
  }

  async function abort({ from }: Member): Promise<void> {
    turns.get(from.conversation)?.stop.abort();
    const job = await everywhere?.find(from.conversation);
    if (job) await everywhere?.stop([job]);
  }

  return { watching, of, abort };
}
