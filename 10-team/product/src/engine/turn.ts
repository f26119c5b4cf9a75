// Builds the `Turn` that the kernel's loop runs: its prompt, its tool calls, its model and its events.
import type { Caller, Turn } from "../../../src/core/loop.ts";
import type { Reply, UserMessage } from "../../../src/core/model.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Tool } from "../../../src/core/tool.ts";
import type { Hooks } from "./combine.ts";
import { withCallsFitted } from "./fit-call.ts";
import { contextFitter } from "./fit-context.ts";
import { buildRequest } from "./request.ts";
import { runCall } from "./run-call.ts";

/** Starts a turn. With a null message, resumes a turn that was interrupted. */
export type Send = (
  session: Session,
  message: UserMessage | null,
  caller: Caller,
) => Promise<Reply>;

interface Parts extends Pick<Turn, "session" | "model" | "tools" | "limits"> {
  /** The tools that the sender's role may not use. The model is not offered them. */
  forbidden: Tool[];
}

export function prepareTurn(
  caller: Caller,
  { session: whole, model, tools, forbidden, limits }: Parts,
  features: Hooks,
): Turn {
  const session = whole.seenBy(caller.sender);
  const system = features.prompt(session, tools, caller.sender);
  const emit: Caller["emit"] = (event) => {
    caller.emit(event);
    features.observe(event, session);
  };
  const steer: Caller["steer"] = async (add) => {
    await caller.steer?.(async (typed) => {
      // A message that an input hook refuses waits for its own turn, which reports the reason.
      const message = await features.input(typed, session, caller.sender).catch(() => undefined);
      return message !== undefined && (await add(message));
    });
  };
  const turn: Omit<Turn, "model"> = {
    ...caller,
    emit,
    steer,
    session,
    system,
    tools,
    limits,
    // The allowance feature enforces `limits.model_calls`, across all of a message's turns.
    maxRounds: Number.POSITIVE_INFINITY,
    fitContext: contextFitter(features.all("fitContext"), { session, sender: caller.sender }),
    request: () => buildRequest(turn),
    run: async (call) =>
      features.reviewResult(await runCall(call, turn, features.runTool, forbidden), call, turn),
  };
  return { ...turn, model: withCallsFitted(features.wrapModel(model, turn), tools) };
}
