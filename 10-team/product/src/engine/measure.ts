// Measures a turn, a model call or a tool call, and works out its outcome.

import type { Feature } from "../../../src/core/feature.ts";
import type { Caller, Turn } from "../../../src/core/loop.ts";
import { textOf } from "../../../src/core/messages.ts";
import type { Model, Reply, Stream } from "../../../src/core/model.ts";
import type { Session } from "../../../src/core/session.ts";
import type { ToolResult } from "../../../src/core/tool.ts";
import { faultOf } from "../core/faults.ts";
import { problemWith, wasNotRun } from "../core/message-text.ts";
import { type Measures, type Operation, type Who, whoIn } from "../core/operations.ts";
import type { Monitor } from "./monitor.ts";

type Ending = Pick<Measures, "outcome" | "reason" | "error">;

/** The hooks that measuring needs in the pipelines. */
export function measuring(monitor: Monitor): Feature {
  return {
    stages: { wrapTool: "measure" },
    wrapTool: (next) => (call, context) => {
      const operation = monitor.operation();
      if (operation?.type === "tool") operation.tool = call.tool.name;
      return next(call, context);
    },
    // A queued message carries its trace context, which must not be stored in the session.
    input: ({ traceparent: _traceparent, ...message }) => message,
  };
}

export function measureTurn(
  monitor: Monitor,
  { session, sender, signal, cause }: TurnStart,
  play: (turn: Operation<"turn">) => Promise<Reply>,
): Promise<Reply> {
  const who = whoIn({ sender, session });
  return monitor.measure({ type: "turn", llm: session.llm, cause, ...who }, async (turn) => {
    try {
      turn.reply = await play(turn);
      Object.assign(turn, endingOfTurn(turn.reply, turn.reason));
      return turn.reply;
    } catch (error) {
      if (signal.aborted) turn.outcome = "stopped";
      throw error;
    }
  });
}

interface TurnStart extends Pick<Caller, "sender" | "signal">, Pick<Measures, "cause"> {
  session: Session;
}

/** `fault` is why the turn's last call to the model failed, if it did. */
function endingOfTurn(reply: Reply, fault?: string): Ending {
  const { stopReason, limit, awaitsOwner } = reply;
  const error = problemWith(reply);
  if (!error) return { outcome: awaitsOwner ? "waiting" : "ok", reason: undefined };
  if (stopReason === "aborted") return { outcome: "stopped", reason: undefined };
  if (limit) return { outcome: "refused", reason: `${limit.allowance}_allowance`, error };
  return { outcome: "failed", reason: (stopReason === "error" && fault) || stopReason, error };
}

/** Measures each request that is sent, so a retry is an operation of its own. */
export function measureModel(monitor: Monitor, turn: Omit<Turn, "model">, model: Model): Model {
  const who = turn.cause === "learning" ? { agent: turn.session.agent.id } : whoIn(turn);
  const measured: Model = (request, stream) => {
    const outer = monitor.operation();
    if (outer?.type === "turn" && !request.purpose) outer.llm = request.llm;
    return monitor.measure({ type: "model", request, ...who }, async (call) => {
      const start = performance.now();
      const onDelta: Stream["onDelta"] = (delta) => {
        call.firstChunkMs ??= performance.now() - start;
        stream.onDelta(delta);
      };
      try {
        call.reply = await model(request, { ...stream, onDelta });
        const { stopReason, errorMessage } = call.reply;
        if (stopReason === "error" || stopReason === "refusal") {
          Object.assign(call, { outcome: "failed", reason: stopReason, error: errorMessage });
        }
        return call.reply;
      } catch (error) {
        if (stream.signal.aborted) call.outcome = "stopped";
        else call.reason = faultOf(error)?.reason ?? "error";
        throw error;
      } finally {
        // If this call ends the turn, the turn reports the same reason.
        if (outer?.type === "turn") outer.reason = call.reason;
      }
    });
  };
  if (turn.cause !== "learning") return measured;
  // Nobody asked for this work, so it is no part of the turn that happened to set it off.
  return (request, stream) => monitor.apart(() => measured(request, stream));
}

export function measureTool<Result extends ToolResult>(
  monitor: Monitor,
  given: Who & Pick<Operation<"tool">, "call" | "tool" | "cause">,
  signal: AbortSignal,
  run: () => Promise<Result>,
): Promise<Result> {
  return monitor.measure({ type: "tool", ...given }, async (call) => {
    try {
      const result = await run();
      call.result = result;
      if (result.isError) Object.assign(call, endingOfFailed(call, textOf(result), signal));
      return result;
    } catch (error) {
      if (signal.aborted) call.outcome = "stopped";
      throw error;
    }
  });
}

function endingOfFailed({ tool }: Operation<"tool">, error: string, signal: AbortSignal): Ending {
  if (signal.aborted) return { outcome: "stopped" };
  if (!tool) return { outcome: "failed", reason: "unknown_tool", error };
  if (error.startsWith("Not run yet.")) return { outcome: "waiting" };
  return { outcome: wasNotRun(error) ? "refused" : "failed", error };
}
