// Runs the kernel's loop, and adds to it: steering, the "rejected" stop reason, the
// whole answer on the last reply, and events that mark where a turn, round and message begin and end.
import type { AgentEvent } from "../../../src/core/events.ts";
import { record, runTurn, type Turn } from "../../../src/core/loop.ts";
import type { CallBlock, Delta, Model, Reply, UserMessage } from "../../../src/core/model.ts";
import { sinceLastMessage, withEarlierText } from "../core/answer.ts";
import { RejectedError } from "../core/message-text.ts";
import { whoIn } from "../core/operations.ts";
import { LimitError } from "../core/spending.ts";
import { describeError } from "../lib/errors.ts";
import { withAmendments } from "./amendments.ts";
import { measureTool } from "./measure.ts";
import type { Monitor } from "./monitor.ts";

export async function playTurn(
  message: UserMessage | null,
  turn: Turn,
  monitor: Monitor,
): Promise<Reply> {
  const { session } = turn;
  const before = session.messages.length;
  let round: { message: Reply; toolResults: UserMessage[] } | undefined;

  function emit(event: AgentEvent): void {
    if (event.type === "message_end") {
      const { message } = event;
      if (message.role === "assistant") {
        round = { message, toolResults: [] };
      } else {
        turn.emit({ type: "message_start", message });
        round?.toolResults.push(message);
      }
    }
    turn.emit(event);
    // The loop does not pass a call to `run` once the turn has been stopped.
    if (event.type === "tool_execution_start" && turn.signal.aborted) {
      const call = { id: event.toolCallId, name: event.toolName, input: event.args };
      monitor.report({ type: "tool", ...about(call), outcome: "stopped" });
    }
  }

  function about(call: Omit<CallBlock, "type">) {
    const tool = turn.tools.find(({ name }) => name === call.name)?.name;
    return { call, tool, ...whoIn(turn) };
  }

  /** The loop builds one request at the start of each round. */
  function request() {
    turn.emit({ type: "turn_start" });
    const built = turn.request();
    turn.emit({ type: "message_start", message: { role: "assistant", content: [] } });
    return built;
  }

  function endRound(): void {
    if (round) turn.emit({ type: "turn_end", ...round });
    round = undefined;
  }

  async function betweenRounds(): Promise<void> {
    endRound();
    if (!turn.signal.aborted) await steer();
  }

  async function steer(): Promise<void> {
    await turn.steer?.(async (message) => {
      await record(message, { session, emit });
      return true;
    });
  }

  const { model: amended, run: runCall } = await withAmendments(turn, steer);
  const run: Turn["run"] = (call) =>
    measureTool(monitor, about(call), turn.signal, () => runCall(call));
  turn.emit({ type: "agent_start" });
  // With no message, the turn began before a crash or a pause.
  const start = message ? before : before - sinceLastMessage(session.messages).length;
  const explained = withFailuresExplained(amended);
  const model: Model = async (request, stream) =>
    withEarlierText(await explained(request, stream), session.messages.slice(start), turn.tools);
  const reply = await runTurn(message, { ...turn, model, run, emit, request, betweenRounds });
  endRound();
  turn.emit({ type: "agent_end", messages: session.messages.slice(before) });
  return reply;
}

/**
 * Turns a failed call into a reply that says why, with the text seen so far. The stop reason
 * "rejected" tells request.ts to leave the rejected content out of later requests.
 */
function withFailuresExplained(model: Model): Model {
  return async (request, stream) => {
    let text = "";
    function onDelta(delta: Delta): void {
      if (delta.type === "text_delta") text += delta.delta;
      stream.onDelta(delta);
    }
    try {
      return await model(request, { ...stream, onDelta });
    } catch (cause) {
      const errorMessage = describeError(cause);
      const failed = { role: "assistant", model: request.llm.model, errorMessage } as const;
      if (cause instanceof LimitError) {
        return { ...failed, content: [], stopReason: "error", limit: cause.limit };
      }
      if (stream.signal.aborted) throw cause;
      if (cause instanceof RejectedError) return { ...failed, content: [], stopReason: "rejected" };
      return { ...failed, content: text ? [{ type: "text", text }] : [], stopReason: "error" };
    }
  };
}
