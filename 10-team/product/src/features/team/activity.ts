// Tracks what each teammate is doing, and can abort its turn.

import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Ui } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import type { Send } from "../../engine/turn.ts";
import type { Member } from "./store.ts";

const PAUSED = 'out of model calls, and waiting for "go on"';

export type Activity = ReturnType<typeof activities>;

/** What a teammate is doing, in words. `isWaiting` says that it cannot go on by itself. */
interface Doing {
  text: string;
  isWaiting: boolean;
}

const working = (text: string): Doing => ({ text, isWaiting: false });
const waiting = (text: string): Doing => ({ text, isWaiting: true });

export function activities(
  { engine, inbox, storage }: App,
  show: (name: string, event: AgentEvent) => void,
) {
  /** Lists the turns of other workers, but not how far they have got. */
  const shared = storage.peers?.turns;
  const turns = new Map<string, { doing: string; questions: number; stop: AbortController }>();

  function track(send: Send): Send {
    return async (session, message, caller) => {
      const { conversation, delegate } = caller.sender;
      const name = delegate?.member?.name;
      if (!name) return await send(session, message, caller);

      const turn = { doing: "thinking", questions: 0, stop: new AbortController() };
      const emit = (event: AgentEvent) => {
        if (event.type === "turn_start") turn.doing = "thinking";
        if (event.type === "tool_execution_start") turn.doing = `running ${event.toolName}`;
        caller.emit(event);
        show(name, event);
      };
      // In a terminal, a call that needs consent asks in the middle of the turn.
      const asked = caller.ui;
      const ui: Ui | undefined = asked && {
        ...asked,
        select(...question) {
          turn.questions++;
          return asked.select(...question).finally(() => turn.questions--);
        },
      };
      turns.set(conversation, turn);
      const signal = AbortSignal.any([caller.signal, turn.stop.signal]);
      return await send(session, message, { ...caller, emit, signal, ui }).finally(() =>
        turns.delete(conversation),
      );
    };
  }

  /** Undefined if it is idle. */
  async function of({ from: { conversation } }: Member): Promise<Doing | undefined> {
    const here = turns.get(conversation);
    if (here) return here.questions > 0 ? waiting("waiting for approval") : working(here.doing);
    if (await shared?.find(conversation)) return working("at work");

    const queued = await inbox.waiting(conversation);
    if (queued.some(({ data }) => data.paused)) return waiting(PAUSED);
    for (const whyWaiting of engine.hooks().all("whyWaiting")) {
      const reason = await whyWaiting(conversation);
      if (reason) return waiting(reason);
    }
    return queued.length > 0 ? working("about to start") : undefined;
  }

  async function abort({ from }: Member): Promise<void> {
    turns.get(from.conversation)?.stop.abort();
    const job = await shared?.find(from.conversation);
    if (job) await shared?.stop([job]);
  }

  return { track, of, abort };
}
