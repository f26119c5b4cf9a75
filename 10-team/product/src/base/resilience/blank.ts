// Retries once when a model ends its turn with a blank reply.
import type { Turn } from "../../../../src/core/loop.ts";
import { callsIn, textOf } from "../../../../src/core/messages.ts";
import type { Model, Reply } from "../../../../src/core/model.ts";
import { mayEndInSilence, sinceLastMessage, withEarlierText } from "../../core/answer.ts";

export function retryingBlank(next: Model, turn: Omit<Turn, "model">): Model {
  return async (request, stream) => {
    const reply = await next(request, stream);
    const isFine = !isBlank(reply) || (!request.purpose && needsNoAnswer(reply, turn));
    return isFine ? reply : await next(request, stream);
  };
}

/** A refusal, or a reply that ran out of tokens, would only end in the same way again. */
function isBlank(reply: Reply): boolean {
  const hasEnded = ["end_turn", "stop_sequence", "tool_use"].includes(reply.stopReason);
  return hasEnded && callsIn(reply).length === 0 && textOf(reply).trim() === "";
}

function needsNoAnswer(reply: Reply, { sender, session, tools }: Omit<Turn, "model">): boolean {
  const [message, ...rounds] = sinceLastMessage(session.messages);
  // Nobody waits for the reply of a scheduled job, or of a turn that a wake-up started.
  if (sender.schedule || message?.content.length === 0) return true;
  const previous = rounds.findLast((each) => each.role === "assistant");
  if (previous && mayEndInSilence(previous, tools)) return true;
  return withEarlierText(reply, rounds, tools).earlierText !== undefined;
}
