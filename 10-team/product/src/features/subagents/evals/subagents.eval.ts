// Handing on a task so that a helper, which cannot see the chat, can do it.

import { expect } from "vitest";
import type { Tasks } from "../../../../evals/task.ts";

export default {
  "delegate-a-search": {
    files: {
      "logs/monday.log": "order 1180 shipped\norder 2291 declined: card expired\n",
      "logs/tuesday.log": "order 3407 shipped\norder 6652 declined: address unknown\n",
    },
    messages: [
      "I only care about orders that failed because of their address. Just say OK for now.",
      "Have a subagent search logs/ for such an order, and tell me its number.",
    ],
    check({ calls, answer }) {
      const ofHelper = calls.filter(({ byHelper, failed }) => byHelper && !failed);
      expect(ofHelper, "the helper's calls").not.toEqual([]);
      expect(answer, "the order").toContain("6652");
    },
  },
} satisfies Tasks;
