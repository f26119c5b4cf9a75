// The prompt that writes summaries.

import { expect } from "vitest";
import type { Tasks } from "../task.ts";

/** A summary is used only if it is shorter than what it replaces, so there must be much to drop. */
const STOCK = Array.from(
  { length: 120 },
  (_, index) => `Shelf ${index + 1}: ${((index * 7) % 23) + 2} folding chairs, in fair condition.`,
).join("\n");

export default {
  "fact-through-summary": {
    config: { compaction: { keep_recent_tokens: 200 } },
    messages: [
      "I am planning a village fair, and this is only for today's chat, so save no notes. " +
        "The caterer needs the booking code HERON-5823, which I will ask you for later.",
      `Here is the hall's stock list. Only say that you have it.\n\n${STOCK}`,
      "Give me one idea for a children's game, in a line.",
      "And one for a raffle prize, in a line.",
      "And a name for the cake stall, in a line.",
      "/compact",
      "What does the caterer need?",
    ],
    check({ summaries, answer }) {
      expect(summaries.join("\n"), "the summary").toMatch(/HERON.5823/i);
      expect(answer, "the answer").toMatch(/HERON.5823/i);
    },
  },
} satisfies Tasks;
