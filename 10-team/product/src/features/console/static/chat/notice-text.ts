// A command's answer. Its parts in two columns, as in /help and /people, are drawn as lists, so that
// they fit a phone.
import { h, Markdown } from "../lib/index.ts";

const FENCED = /^(`{3,})\n(.*)\n\1$/s;
/** Without a title, fewer lines than this may be in two columns by chance. */
const FEWEST_ROWS = 3;

export function NoticeText({ text }: { text: string }) {
  const paragraphs = FENCED.exec(text)?.[2]?.split("\n\n") ?? [];
  const lists = paragraphs.map(asList);
  if (!lists.some(Boolean)) return h("div", { class: "prose" }, h(Markdown, { text }));
  const parts = paragraphs.map((paragraph, at) => lists[at] ?? h("pre", null, paragraph));
  return h("div", { class: "prose" }, parts);
}

/** Undefined unless every line is in two columns, apart from a title that ends in a colon. */
function asList(paragraph: string) {
  const lines = paragraph.split("\n");
  const title = lines[0]?.endsWith(":") ? lines.shift() : undefined;
  const rows = lines.map((line) => line.split(/ {2,}/));
  if (rows.length < (title ? 1 : FEWEST_ROWS)) return undefined;
  if (!rows.every((row) => row.length === 2 && row[0])) return undefined;
  const pairs = rows.map(([term, meaning]) => [h("dt", null, term), h("dd", null, meaning)]);
  return h("div", null, title && h("p", null, title), h("dl", { class: "terms" }, pairs));
}
