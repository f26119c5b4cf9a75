// Warns a model that keeps making the same calls, or keeps failing, and then ends its turn.

import type { Feature } from "../../../../src/core/feature.ts";
import { isToolResult } from "../../core/message-text.ts";
import { NAME } from "../../lib/name.ts";
import { excerpt } from "../../lib/text.ts";
import { Progress, type Trouble } from "./progress.ts";

const NUDGES: Record<Trouble["kind"], string> = {
  repeats:
    `[${NAME}: this is at least the third time that you have had this result, with nothing new in ` +
    "between. Try another way, or tell the user what is blocking you. If you are waiting for " +
    "something, sleep between checks or end your turn. More repeats will stop the turn.]",
  fails:
    `[${NAME}: every call in your last several replies has failed. Read the errors and try another ` +
    "way, or tell the user what is blocking you. More failures will stop the turn.]",
};

const REASONS: Record<Trouble["kind"], string> = {
  repeats: "kept getting the same results from",
  fails: "kept getting errors from",
};

export function stuck(): Feature {
  const turns = new WeakMap<object, Progress>();

  return {
    stages: { wrapModel: "round" },
    reviewResult(result, call, turn) {
      const tool = turn.tools.find(({ name }) => name === call.name);
      const trouble = turns.get(turn)?.add(call, result, tool);
      if (!trouble) return result;
      return { ...result, content: [...result.content, { type: "text", text: NUDGES[trouble] }] };
    },

    wrapModel: (next, turn) => async (request, stream) => {
      if (request.purpose) return await next(request, stream);
      // A message that steers the turn resets the count.
      const followsCall = isToolResult(turn.session.messages.at(-1));
      const progress = (followsCall && turns.get(turn)) || new Progress();
      turns.set(turn, progress);
      const trouble = progress.endRound();
      if (!trouble) return await next(request, stream);
      const tools = excerpt(trouble.tools.join(", "), 100);
      throw new Error(
        `Stopped, because the model ${REASONS[trouble.kind]} ${tools}. Tell it what to try, or say "go on".`,
      );
    },
  };
}
