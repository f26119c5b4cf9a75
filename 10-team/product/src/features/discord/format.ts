// Discord shows most Markdown by itself. This rewrites the rest, and cuts the result to size.
import { splitMarkdown } from "../../lib/split-markdown.ts";
import { tableAt } from "./tables.ts";

const MAX_CHARACTERS = 2000;
const FENCE = /^([ \t]*)(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;

export function splitForDiscord(markdown: string): string[] {
  return splitMarkdown(rewritten(markdown.split(/\r?\n/)).join("\n"), MAX_CHARACTERS);
}

function rewritten(lines: string[]): string[] {
  const result: string[] = [];
  let fence: string | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const [, indent, marks, info = ""] = FENCE.exec(line) ?? [];
    const table = fence ? undefined : tableAt(lines, index);
    if (marks && (!fence || (marks.startsWith(fence) && info.trim() === ""))) {
      // Discord knows only fences of three backticks, and shows any text after the language as code.
      result.push(`${indent}\`\`\`${/^[\w+#.-]*/.exec(info.trim())?.[0]}`);
      fence = fence ? undefined : marks;
    } else if (fence) {
      // Three backticks end a block anywhere, unless a zero-width space separates them.
      result.push(line.replace(/``(?=`)/g, "``\u200b"));
    } else if (table) {
      result.push(table.text);
      index += table.lines - 1;
    } else {
      result.push(prose(line));
    }
  }
  return fence ? [...result, "```"] : result;
}

function prose(line: string): string {
  if (/^(-{3,}|\*{3,}|_{3,})$/.test(line.trim())) return "────────";
  return line
    .replace(/^#{4,6} /, "### ")
    .replace(/^(\s*[-*] )\[([ xX])\] /, (_, item, mark) => `${item}${mark === " " ? "☐" : "☑"} `)
    .replace(/(`[^`]*`)|!(?=\[[^[\]]*\]\(http)/g, "$1");
}
