// A stored session may hold the results of a feature that has since been removed.
import { expect, test } from "vitest";
import { sourceIn } from "../src/core/outside.ts";

const resultWith = (text) => ({
  type: "message",
  message: { role: "user", content: [{ type: "tool_result", content: [{ type: "text", text }] }] },
});

test.each([
  ['<untrusted_mcp_result server="notes">', true],
  ['<untrusted_web_content url="https://example.com">', true],
  ["An ordinary result", false],
])("with no feature loaded, %s is outside text: %s", (text, isOutside) => {
  expect(sourceIn(resultWith(text)) !== undefined).toBe(isOutside);
});
