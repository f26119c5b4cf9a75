import * as fc from "fast-check";
import { expect, test } from "vitest";
import { anyMarkdown, nestedMarkdown } from "../../../../test/support/any-markdown.ts";
import { splitForTelegram, telegramHtml } from "../html.ts";
import { withoutMentions } from "../inline.ts";
import { mentionsIn, refusalOf, visibleText } from "./telegram-rules.ts";

const html = (text) => ({ text, parse_mode: "HTML" });

test.each([
  ["# A `b`\n\n**c _d_** ~~e~~", "<b>A </b><code>b</code>\n\n<b>c <i>d</i></b> <s>e</s>"],
  ["2*3*4 in __init__", "2*3*4 in __init__"],
  ["3. a\n   - [x] b\n4. c", "3. a\n  • ☑ b\n4. c"],
  ["> a\n> > b", "<blockquote>a\n\nb</blockquote>"],
  ["```c++ x\na<b\n```", '<pre><code class="language-c++">a&lt;b</code></pre>'],
  ["|a|b|\n|-|-|\n|**值**|@c|", "<pre>a   b\n──  ──\n值  @c</pre>"],
  ["|a|\n|-|\n|`b|c`|", "<pre>|a|\n|-|\n|`b|c`|</pre>"],
  ["<p>*a*</p> &amp; <!-- b -->", "&lt;p&gt;<i>a</i>&lt;/p&gt; &amp;amp; &lt;!-- b --&gt;"],
  ['[`a`](https://b.example/?c&d="e")', '<a href="https://b.example/?c&amp;d=&quot;e&quot;">a</a>'],
  ["[Ann](tg://user?id=1)", "Ann (tg://user?id=1)"],
  ["@ann `@ann` a@b.example", "@\u2060ann <code>@ann</code> a@b.example"],
  ["https://b.example/@ann_x_", "https://b.example/@ann_x_"],
  ["```\n```", "```\n```"],
  [`${">".repeat(4000)}a`, `${"&gt;".repeat(4000)}a`],
])("formats case %$", (markdown, expected) => {
  expect(telegramHtml(markdown)).toBe(expected);
});

test.each([
  ["a <br>", "unsupported"],
  ["<b>a", "end tag"],
  ["<b><i>a</b></i>", "unmatched"],
  ["<b><code>a</code></b>", "inside"],
  ["<blockquote><blockquote>a</blockquote></blockquote>", "inside"],
  ["a &nbsp;", "unescaped"],
  ["a < b", "unescaped"],
  ["<b> </b>", "empty"],
  ["🥒".repeat(2049), "too long"],
])("the fake refuses case %$", (text, reason) => {
  expect(refusalOf(html(text))).toContain(reason);
});

test("a table that grows when it is lined up still fits", () => {
  const parts = splitForTelegram(`|${"a".repeat(40)}|b|\n|-|-|\n${"|c|d|\n".repeat(300)}`);
  expect(parts.map((part) => refusalOf(html(telegramHtml(part))))).toEqual([undefined, undefined]);
});

test("any Markdown becomes messages that are valid and complete, and ping nobody", async () => {
  const long = fc
    .tuple(fc.oneof(anyMarkdown, nestedMarkdown), fc.constantFrom(0, 0, 0, 6000))
    .map(([text, length]) => text.repeat(1 + length / (text.length + 1)));
  // What follows an opening fence names a language, and is not shown.
  const words = (text) => text.replace(/(```|~~~).*/g, "").match(/值|🥒|X/g)?.length ?? 0;
  const property = fc.property(long, (markdown) => {
    const parts = splitForTelegram(markdown);
    const formatted = parts.map((part) => html(telegramHtml(part)));
    for (const body of [...formatted, ...parts.map((part) => ({ text: withoutMentions(part) }))]) {
      expect(refusalOf(body)).toBeUndefined();
      expect(mentionsIn(body)).toEqual([]);
    }
    const shown =
      formatted
        .map(visibleText)
        .join("")
        .match(/值|🥒|X/g) ?? [];
    expect(shown.length).toBeGreaterThanOrEqual(words(markdown));
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
