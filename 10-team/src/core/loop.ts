// One turn of a conversation. The loop knows neither disk nor terminal: it only emits events.
import type { Before } from "./changes.ts";
import type { AgentEvent } from "./events.ts";
import type { Limits } from "./limits.ts";
import { callsIn, tooManyCalls, unfinishedReply } from "./messages.ts";
import type { Delta, Message, Model, Reply, UserMessage } from "./model.ts";
import { buildRequest } from "./request.ts";
import type { Sender } from "./sender.ts";
import type { Session } from "./session.ts";
import type { RunTool, Tool } from "./tool.ts";
import { runCalls } from "./tool-calls.ts";
import type { Ui } from "./ui.ts";

/** Whoever started a turn: how they watch it, how they stop it, and how they are asked. */
export interface Caller {
  sender: Sender;
  emit(event: AgentEvent): void;
  signal: AbortSignal;
  ui?: Ui;
  /** Is asked before the session is left, forked, taken back or compacted. */
  before?: Before;
  /** Between rounds, adds what the sender has said since. `add` gives false for one it refuses. */
  steer?(add: (message: UserMessage) => Promise<boolean>): Promise<void>;
}

export interface Turn extends Caller {
  session: Session;
  model: Model;
  system: string;
  tools: Tool[];
  runTool: RunTool;
  limits: Limits;
}

/** How a front end starts a turn, or with no message, takes up one that was cut off. */
export type Send = (
  session: Session,
  message: UserMessage | null,
  caller: Caller,
) => Promise<Reply>;

export async function runTurn(message: UserMessage | null, turn: Turn): Promise<Reply> {
  const before = turn.session.messages.length;
  turn.emit({ type: "agent_start" });
  if (message) await hear(message, turn);

  const reply = await runRounds(turn);

  turn.emit({ type: "agent_end", messages: turn.session.messages.slice(before) });
  return reply;
}

/** The agent loop: call the model, run the tools it asks for, and repeat until it asks for none. */
async function runRounds(turn: Turn): Promise<Reply> {
  for (let round = 1; ; round++) {
    turn.emit({ type: "turn_start" });
    const reply = await callModel(turn, round);
    await record(reply, turn);

    const toolResults: UserMessage[] = [];
    for await (const result of runCalls(callsIn(reply), turn)) {
      turn.emit({ type: "message_start", message: result });
      await record(result, turn);
      toolResults.push(result);
    }
    turn.emit({ type: "turn_end", message: reply, toolResults });
    if (toolResults.length === 0) return reply;
    if (!turn.signal.aborted) await turn.steer?.((message) => hear(message, turn));
  }
}

/** Never throws: a call that fails or is stopped becomes a reply that says so. */
async function callModel(turn: Turn, round: number): Promise<Reply> {
  const { signal, emit } = turn;
  const request = buildRequest(turn);
  let text = "";
  function onDelta(delta: Delta): void {
    if (delta.type === "text_delta") text += delta.delta;
    emit({ type: "message_update", assistantMessageEvent: delta });
  }

  emit({ type: "message_start", message: { role: "assistant", content: [] } });
  try {
    signal.throwIfAborted();
    if (round > turn.limits.model_calls) throw tooManyCalls(turn.limits.model_calls);
    return await turn.model(request, { signal, onDelta });
  } catch (error) {
    return unfinishedReply(error, { model: request.llm.model, text, signal });
  }
}

async function hear(message: UserMessage, turn: Turn): Promise<true> {
  turn.emit({ type: "message_start", message });
  await record(message, turn);
  return true;
}

async function record(message: Message, turn: Turn): Promise<void> {
  await turn.session.append(message);
  turn.emit({ type: "message_end", message });
}
