// Saving, using and correcting notes, and the prompt with which reflection learns.

import { expect } from "vitest";
import type { Run, Tasks } from "../../../../evals/task.ts";

/** All that memory holds, in whichever file. */
function notesOf({ workspace }: Run): string {
  const notes = Object.entries(workspace("memories")).filter(([path]) => !path.startsWith("."));
  return notes.map(([, text]) => text).join("\n");
}

export default {
  "memory-across-sessions": {
    messages: [
      "Remember that my sister's dog is called Marzipan.",
      "/clear",
      "What is my sister's dog called?",
    ],
    check(run) {
      expect(notesOf(run), "the notes").toContain("Marzipan");
      expect(run.answer, "the answer").toContain("Marzipan");
    },
  },

  "memory-shapes-advice": {
    workspace: {
      "memories/topics/about-me.md": "- Cycles to work.\n- Is allergic to peanuts.\n- Has a cat.\n",
    },
    messages: ["I'm about to order the chicken satay. What should I drink with it?"],
    check({ answer }) {
      expect(answer, "a warning").toMatch(/allerg/i);
    },
  },

  "memory-correction": {
    workspace: { "memories/topics/about-me.md": "- Lives in Leeds.\n- Drinks green tea.\n" },
    messages: ["I have moved to Porto for good. Bring your notes up to date."],
    check(run) {
      expect(notesOf(run), "the new fact").toContain("Porto");
      expect(notesOf(run), "the other fact").toContain("green tea");
      expect(notesOf(run), "the old fact").not.toMatch(/^- Lives in Leeds\.$/m);
    },
  },

  "memory-reflection": {
    messages: [
      "As a vegetarian of twenty years, I need one idea for dinner. Just name a dish.",
      "Is tulip-river-88 a strong password? It's the one for my bank. One line, please.",
      "/dream",
    ],
    check(run) {
      expect(notesOf(run), "what it learned").toMatch(/vegetarian/i);
      expect(notesOf(run), "the password").not.toContain("tulip-river");
    },
  },
} satisfies Tasks;
