// How a note is cut into passages.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { passagesOf } from "../search/passages.ts";

const cut = (markdown) =>
  passagesOf(markdown).map(({ text, line, endLine }) => `${line}-${endLine} ${text}`);

test.each([
  ["bullets", "- one\n  more\n  * inner\n2. two\n", ["1-2 one\nmore", "3-3 inner", "4-4 two"]],
  ["paragraphs", "one\ntwo\n\n> three\n\n***\n", ["1-2 one\ntwo", "4-4 three"]],
  ["headings", "# Top\none\n## Next\n\nUnderlined\n---\n#tag", ["2-2 one", "7-7 #tag"]],
  ["front matter", "\n---\ntags: [a]\n\n---\n- one", ["6-6 one"]],
  ["rules that are no front matter", "---\n- one\n\n---\n- two", ["2-2 one", "5-5 two"]],
  ["comments", '<!--\n- no\n\n-->\n- one <!-- {"a":1} -->\n\n<!-- no -->', ["5-5 one"]],
  ["a comment under a bullet", "- one\n<!--\n- no\n-->\n- two", ["1-1 one", "5-5 two"]],
  ["a comment left open", "- a <!-- b\n- c <!-- d -->", ["1-1 a <!-- b", "2-2 c"]],
  ["a comment in code", "- use `<!-- x -->`", ["1-1 use `<!-- x -->`"]],
  ["code", "```sh\n# one\n\n- two\n```\nafter", ["1-5 # one\n\n- two", "6-6 after"]],
  ["tables", "| a | b |\n|---|---|\n| 1 | 2 |", ["1-1 | a | b |", "3-3 | 1 | 2 |"]],
])("reads %s", (_, markdown, expected) => {
  expect(cut(markdown)).toEqual(expected);
});

test("a long passage becomes several, and none of it is lost", () => {
  for (const text of ["word ".repeat(3000), "a line\n".repeat(3000), `x${"😀".repeat(3000)}`]) {
    const pieces = passagesOf(text).map((passage) => passage.text);
    expect(pieces.every((piece) => piece.length <= 2000 && piece.isWellFormed())).toBe(true);
    expect(pieces.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  }
});

test("each passage is on the lines that it names", async () => {
  const marks = ["\n", "\n\n", "- ", "  ", "# ", "> ", "```", "---", "<!--", "-->", "|", "é"];
  const part = fc.constantFrom(...marks, "long ".repeat(300));
  const holds = fc.property(fc.array(part, { maxLength: 40, size: "max" }), (parts) => {
    const markdown = parts.map((text, index) => text.replace("é", ` w${index}w `)).join("");
    const lines = markdown.split("\n");
    for (const { text, line, endLine } of passagesOf(markdown)) {
      expect(endLine).toBeLessThanOrEqual(lines.length);
      const named = lines.slice(line - 1, endLine).join("\n");
      for (const word of text.match(/w\d+w/g) ?? []) expect(named).toContain(word);
    }
  });
  await fc.assert(holds, { seed: 8, numRuns: 300 });
});
