// Converts Markdown to Telegram's subset of HTML, and splits it to fit Telegram's size limit.
import type { MarkedToken, Token, Tokens } from "marked";
import { alignTable } from "../../base/channels/layout.ts";
import { splitMarkdown } from "../../lib/split-markdown.ts";
import { escaped, inlineHtml, shownText, withoutMentions } from "./inline.ts";
import { tokensOf } from "./tokens.ts";

/** In UTF-16 units, and tags do not count. */
const MAX_MESSAGE = 4096;
/** A column is padded to no more than this, so that one long cell does not stretch every row. */
const MAX_COLUMN = 40;

/** Each part fits both when it is formatted and when it is sent as plain text. */
export function splitForTelegram(markdown: string): string[] {
  const plainSize = (part: string) => withoutMentions(part).length;
  const size = (part: string) => Math.max(plainSize(part), shownText(telegramHtml(part)).length);
  // Formatting is slow, and seldom makes a text longer. So HTML is measured only in a second pass.
  return splitMarkdown(markdown, MAX_MESSAGE, plainSize).flatMap((part) =>
    size(part) <= MAX_MESSAGE ? part : splitMarkdown(part, MAX_MESSAGE, size),
  );
}

export function telegramHtml(markdown: string): string {
  const html = blocks(tokensOf(markdown), { quoted: false, indent: "" });
  // Telegram refuses a message that shows nothing, such as an empty code block.
  return shownText(html).trim() === "" ? escaped(withoutMentions(markdown)) : html;
}

interface Within {
  quoted: boolean;
  indent: string;
}

function blocks(tokens: Token[], within: Within, gap = "\n\n"): string {
  const all = tokens.map((token) => block(token as MarkedToken, within));
  return all.filter((html) => html !== "").join(gap);
}

function block(token: MarkedToken, within: Within): string {
  switch (token.type) {
    case "space":
    case "checkbox":
      return "";
    case "hr":
      return "———";
    case "heading":
      return inlineHtml(token.tokens, ["b"]);
    case "paragraph":
    case "text":
      return inlineHtml(token.tokens ?? [token]);
    case "code":
      return pre(token.text, /^[\w+#.-]+/.exec(token.lang ?? "")?.[0]);
    case "table":
      return pre(table(token));
    case "list":
      return list(token, within);
    case "blockquote": {
      const html = blocks(token.tokens, { ...within, quoted: true });
      return within.quoted || html === "" ? html : `<blockquote>${html}</blockquote>`;
    }
    default:
      return escaped(withoutMentions(token.raw));
  }
}

function pre(text: string, language?: string): string {
  if (text.trim() === "") return "";
  const code = escaped(text);
  return `<pre>${language ? `<code class="language-${language}">${code}</code>` : code}</pre>`;
}

function list({ items, ordered, start }: Tokens.List, within: Within): string {
  const inner = { ...within, indent: `${within.indent}  ` };
  const rows = items.map(({ tokens, task, checked }, index) => {
    const bullet = ordered ? `${Number(start) + index}.` : "•";
    const box = checked ? " ☑" : " ☐";
    return `${within.indent}${bullet}${task ? box : ""} ${blocks(tokens, inner, "\n").trimStart()}`;
  });
  return rows.join("\n");
}

function table({ header, rows, raw }: Tokens.Table): string {
  // The parser drops a row's extra cells, as when a cell holds a `|`. Such a table is shown raw.
  const cellsIn = (line: string) =>
    line
      .trim()
      .replace(/^\||\|$/g, "")
      .split(/(?<!\\)\|/);
  if (raw.split("\n").some((line) => cellsIn(line).length > header.length)) return raw.trim();

  const cells = [header, ...rows].map((row) =>
    row.map(({ tokens }) => shownText(inlineHtml(tokens, ["pre"]))),
  );
  return alignTable(cells, "─", MAX_COLUMN).join("\n");
}
