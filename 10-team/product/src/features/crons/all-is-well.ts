// The reply with which a job says that it has nothing to report.
import type { Feature } from "../../../../src/core/feature.ts";
import { textOf } from "../../../../src/core/messages.ts";

export const ALL_IS_WELL = "HEARTBEAT_OK";

/** Allows Markdown and punctuation around the word. A reply with any other word is sent. */
export function isAllWell(reply: string): boolean {
  return new RegExp(`^[\\s*_\`"'.!]*${ALL_IS_WELL}[\\s*_\`"'.!]*$`).test(reply);
}

/** Makes that reply the run's whole answer, without the text that came before its tool calls. */
export const allIsWell: Feature = {
  wrapModel(next, { sender }) {
    if (!sender.schedule) return next;
    return async (request, stream) => {
      const reply = await next(request, stream);
      return isAllWell(textOf(reply)) ? { ...reply, earlierText: "" } : reply;
    };
  },
};
