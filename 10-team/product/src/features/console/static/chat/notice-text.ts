// A command's answer. One in two columns, such as /help, is drawn as a list, so that it fits a phone.
import { h, Markdown } from "../lib/index.ts";

const FENCED = /^(`{3,})\n(.*)\n\1$/s;
const FEWEST_ROWS = 3;

export function NoticeText({ text }: { text: string }) {
  const lines = FENCED.exec(text)?.[2]?.split("\n") ?? [];
  const rows = lines.map((line) => line.split(/ {2,}/));
  const isList = rows.length >= FEWEST_ROWS && rows.every((row) => row.length === 2 && row[0]);
  if (!isList) return h("div", { class: "prose" }, h(Markdown, { text }));
  const pairs = rows.map(([term, meaning]) => [h("dt", null, term), h("dd", null, meaning)]);
  return h("dl", { class: "terms" }, pairs);
}
