// Turns Markdown into rows for the screen a line at a time, so that a reply is styled as it streams.
import wrapAnsi from "wrap-ansi";
import { widthOf } from "../../lib/width.ts";
import type { Palette } from "../palette.ts";
import { inline } from "./inline.ts";

const FENCE = /^\s*(`{3,}|~{3,})([^`]*)$/;
const LONGEST_TABLE = 200;

export class Blocks {
  readonly #paint: Palette;
  readonly #area: { width: number };
  /** The fence that opened the current code block, if any. */
  #fence?: string;
  /** The rows of the current table, buffered because column widths depend on all of them. */
  #table: string[] = [];

  constructor(paint: Palette, area: { width: number }) {
    this.#paint = paint;
    this.#area = area;
  }

  get #width(): number {
    return this.#area.width;
  }

  /** Takes a whole line, and returns the rows that will not change again. */
  add(line: string, speaker = ""): string[] {
    if (!this.#fence && line.trimStart().startsWith("|") && this.#table.length < LONGEST_TABLE) {
      this.#table.push(line);
      return [];
    }
    const rows = [...this.endTable(), ...this.#rowsOf(line, speaker)];
    const [, mark, language] = FENCE.exec(line) ?? [];
    if (!this.#fence) this.#fence = mark;
    else if (mark?.startsWith(this.#fence) && !language?.trim()) this.#fence = undefined;
    return rows;
  }

  /** The rows that may still change: the end of a buffered table, and the unfinished line. */
  preview(line: string, speaker = ""): string[] {
    return [...this.#table.slice(-3), ...(line ? this.#rowsOf(line, speaker) : [])];
  }

  endTable(): string[] {
    const lines = this.#table.splice(0);
    const isRule = (line: string) => /^[\s|:-]+$/.test(line) && line.includes("-");
    if (!isRule(lines[1] ?? "")) return lines;

    const cells = lines.toSpliced(1, 1).map((line) => {
      const inner = line.trim().replace(/^\||(?<!\\)\|$/g, "");
      return inner
        .split(/(?<!\\)\|/)
        .map((cell) => inline(cell.trim().replaceAll("\\|", "|"), this.#paint));
    });
    const widths: number[] = [];
    for (const [column, cell] of cells.flatMap((row) => [...row.entries()])) {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
    }
    const rule = widths.map((width) => "─".repeat(width)).join("  ");
    if (rule.length > this.#width)
      return cells.flatMap((row) => this.#wrapped("", row.join(" │ ")));

    const padded = (cell: string, column: number) =>
      cell + " ".repeat((widths[column] ?? 0) - widthOf(cell));
    const [head = "", ...body] = cells.map((row) => row.map(padded).join("  ").trimEnd());
    return [this.#paint.strong(head), this.#paint.muted(rule), ...body];
  }

  #rowsOf(line: string, speaker: string): string[] {
    const paint = this.#paint;
    if (FENCE.test(line)) return [paint.muted(line)];
    // Code is left for the terminal to wrap, so that it can be copied as it is.
    if (this.#fence) return [paint.code(line)];
    if (/^ *([-*_])( *\1){2,40} *$/.test(line))
      return [paint.muted("─".repeat(Math.min(40, this.#width)))];

    const [marks = "", indent = "", mark = ""] =
      /^( {0,12})(#{1,6}|[-*+]|\d{1,4}[.)]|>) +/.exec(line) ?? [];
    const text = inline(line.slice(marks.length), paint);
    if (mark.startsWith("#")) return this.#wrapped("", paint.heading(text));
    if (mark === ">") return this.#wrapped(paint.muted("│ "), text, paint.muted("│ "));
    if (mark === "") return this.#wrapped("", speaker + text);
    const bullet = `${indent}${/\d/.test(mark) ? mark : "•"} `;
    return this.#wrapped(bullet, text, " ".repeat(bullet.length));
  }

  #wrapped(first: string, text: string, others = ""): string[] {
    // Never break inside a URL, or it cannot be clicked.
    const options = { hard: !text.includes("://"), trim: !text.startsWith(" ") };
    const rows = wrapAnsi(text, Math.max(5, this.#width - widthOf(first)), options).split("\n");
    return rows.map((row, index) => (index === 0 ? first : others) + row);
  }
}

/** Whether a line is ordinary text, which can follow the speaker's name on its row. */
export function isProse(line: string): boolean {
  return !/^\s*(#{1,6} |[-*+>] |\d+[.)] |```|~~~|\||[-*_]{3,}\s*$)/.test(line);
}
