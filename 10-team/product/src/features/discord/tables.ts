// Discord has no tables. A narrow table is aligned in a code block, and a wide table becomes a list.
import { alignTable } from "../../base/channels/layout.ts";

/** A wider code block wraps, and its columns are lost. */
const MAX_WIDTH = 56;
/** A list repeats the headings in each row, unless a heading is longer than this. */
const MAX_HEADING = 60;

/** If a table starts at this line, returns its new text and how many lines that replaces. */
export function tableAt(lines: string[], start: number) {
  if (!lines[start]?.includes("|") || !lines[start + 1]?.includes("|")) return undefined;
  const [headings = [], divider = []] = lines.slice(start, start + 2).map(cellsOf);
  if (headings.length === 0 || headings.length !== divider.length) return undefined;
  if (!divider.every((cell) => /^:?-+:?$/.test(cell))) return undefined;

  let end = start + 2;
  while (lines[end]?.includes("|")) end++;
  const rows = lines.slice(start + 2, end).map(cellsOf);
  return { text: grid([headings, ...rows]) ?? list(headings, rows), lines: end - start };
}

function cellsOf(line: string): string[] {
  const cells = line.trim().split(/(?<!\\)\|/);
  if (cells[0] === "") cells.shift();
  if (cells.at(-1) === "") cells.pop();
  return cells.map((cell) => cell.trim().replaceAll("\\|", "|"));
}

function grid(table: string[][]): string | undefined {
  // In a code block a link could not be followed, and backticks could end it.
  if (table.flat().some((cell) => cell.length > MAX_WIDTH || /:\/\/|``/.test(cell))) return;
  const rows = table.map((row) => row.map(withoutMarkup));
  const lines = alignTable(rows, "-");
  const [, rule = ""] = lines;
  return rule.length > MAX_WIDTH ? undefined : ["```", ...lines, "```"].join("\n");
}

function withoutMarkup(cell: string): string {
  return cell.replace(/`([^`]+)`|\*\*([^*]+)\*\*/g, "$1$2");
}

function list(headings: string[], rows: string[][]): string {
  const short = headings.every((heading) => heading.length <= MAX_HEADING);
  if (!short || rows.length === 0) {
    return [headings, ...rows].map((row) => `- ${row.join(" · ")}`).join("\n");
  }
  const labelled = (cell: string, column: number) => {
    const heading = withoutMarkup(headings[column] ?? "");
    return cell === "" ? [] : `${heading && `**${heading}:** `}${cell}`;
  };
  return rows.map((row) => `- ${row.flatMap(labelled).join("\n  ")}`).join("\n");
}
