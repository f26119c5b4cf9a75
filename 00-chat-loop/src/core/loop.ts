// One turn of a conversation. The loop knows neither disk nor terminal: it only emits events.
import type { AgentEvent } from "./events.ts";
import { unfinishedReply } from "./messages.ts";
import type { Delta, Message, Model, Reply, UserMessage } from "./model.ts";
import { buildRequest } from "./request.ts";
import type { Session } from "./session.ts";

/** Whoever started a turn: how they watch it, and how they stop it. */
export interface Caller {
  emit(event: AgentEvent): void;
  signal: AbortSignal;
}

export interface Turn extends Caller {
  session: Session;
  model: Model;
  system: string;
}

/** How a front end starts a turn. */
export type Send = (session: Session, message: UserMessage, caller: Caller) => Promise<Reply>;

export async function runTurn(message: UserMessage, turn: Turn): Promise<Reply> {
  const before = turn.session.messages.length;
  turn.emit({ type: "agent_start" });
  turn.emit({ type: "message_start", message });
  await record(message, turn);

  const reply = await callModel(turn);
  await record(reply, turn);

  turn.emit({ type: "agent_end", messages: turn.session.messages.slice(before) });
  return reply;
}

/** Never throws: a call that fails or is stopped becomes a reply that says so. */
async function callModel(turn: Turn): Promise<Reply> {
  const { signal, emit } = turn;
  const request = buildRequest(turn);
  let text = "";
  function onDelta(delta: Delta): void {
    if (delta.type === "text_delta") text += delta.delta;
    emit({ type: "message_update", assistantMessageEvent: delta });
  }

  emit({ type: "message_start", message: { role: "assistant", content: [] } });
  try {
    return await turn.model(request, { signal, onDelta });
  } catch (error) {
    return unfinishedReply(error, { model: request.llm.model, text, signal });
  }
}

async function record(message: Message, turn: Turn): Promise<void> {
  await turn.session.append(message);
  turn.emit({ type: "message_end", message });
}
