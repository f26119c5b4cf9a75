import { expect, onTestFinished, test, vi } from "vitest";
import { fitted, widthOf } from "../src/lib/width.ts";

test("lines are cut between whole characters, with no new segmenter for each", () => {
  expect(fitted("e\u0301值值值", 5)).toBe("e\u0301值…");
  const made = vi.spyOn(Intl, "Segmenter");
  onTestFinished(() => made.mockRestore());
  expect(fitted("👩‍🍳👩‍🍳👩‍🍳", 4)).toBe("👩‍🍳…");
  expect(made).not.toHaveBeenCalled();
});

test.each([
  ["\x1b[1mdill\x1b[22m", 4],
  ["黄瓜", 4],
  ["e\u0301\u200b", 1],
  ["👩‍🍳🇵🇱❤️", 6],
])("%j takes %i cells", (text, cells) => {
  expect(widthOf(text)).toBe(cells);
});
