import { expect, test } from "vitest";
import { withCacheMarks } from "../src/providers/cache-marks.ts";

// The API looks back only 20 blocks from a mark, so after a larger round one mark would miss.
test("the prompt cache is marked where this request ends, and where the previous one ended", () => {
  const messages = ["user", "assistant", "user", "assistant", "user"].map((role) => ({
    role,
    content: [{ type: "text", text: "a" }],
  }));
  const prompt = withCacheMarks({ system: "Be brief.", messages });
  const marked = prompt.messages.flatMap(({ content }, at) => (content[0].cache_control ? at : []));
  expect(marked).toEqual([2, 4]);
  expect(prompt.system[0].cache_control).toEqual({ type: "ephemeral" });
});
