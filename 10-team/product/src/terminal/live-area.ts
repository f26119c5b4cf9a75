// The bottom rows of the screen, which are redrawn in place: the editor, a spinner, a streaming
// line.
import type { Output } from "../lib/host.ts";
import { widthOf } from "../lib/width.ts";

export class LiveArea {
  readonly #output: Output;
  /** The rows down to the cursor, and the cursor's column. Undefined when nothing is drawn. */
  #drawn?: { above: string[]; column: number; width: number };
  #bracketing = false;

  constructor(output: Output) {
    this.#output = output;
  }

  /** One short of the full width: terminals differ on where the cursor goes after the last cell. */
  get width(): number {
    return Math.max(10, (this.#output.columns || 80) - 1);
  }

  /** A row that has scrolled off the top could never be erased. */
  get height(): number {
    return Math.max(3, (this.#output.rows || 24) - 2);
  }

  /** The rows must fit the width and the height. The cursor ends at `cursor`, or after them. */
  draw(rows: string[], cursor?: { row: number; column: number }): void {
    const up = cursor ? rows.length - 1 - cursor.row : 0;
    const place = cursor ? `${move(up, "A")}\r${move(cursor.column, "C")}` : "";
    this.#output.write(this.#eraser() + rows.join("\n") + place);
    const above = rows.slice(0, rows.length - 1 - up);
    this.#drawn = {
      above,
      column: cursor?.column ?? widthOf(rows.at(-1) ?? ""),
      width: this.width,
    };
  }

  erase(): void {
    if (this.#drawn) this.#output.write(this.#eraser());
    this.#drawn = undefined;
  }

  /** Asks the terminal to mark where a paste starts and ends. */
  bracketPastes(wanted: boolean): void {
    if (wanted !== this.#bracketing) this.#output.write(wanted ? "\x1b[?2004h" : "\x1b[?2004l");
    this.#bracketing = wanted;
  }

  /** Restores the terminal while `work` lets another program use it. */
  handOver(work: () => void): void {
    this.erase();
    this.bracketPastes(false);
    try {
      work();
    } finally {
      this.bracketPastes(true);
    }
  }

  #eraser(): string {
    if (!this.#drawn) return "";
    const { above, column, width } = this.#drawn;
    // If the window has shrunk since, the terminal has wrapped the rows anew.
    const columns = this.width + 1;
    const rowsOf = (row: string) => (width < columns ? 1 : Math.ceil(widthOf(row) / columns) || 1);
    const up = above.reduce((sum, row) => sum + rowsOf(row), Math.floor(column / columns));
    // Erase from the second cell, because tmux scrolls if the erase starts in the top left corner.
    return `${move(up, "A")}\r \x1b[J\r`;
  }
}

function move(cells: number, direction: "A" | "C"): string {
  return cells > 0 ? `\x1b[${cells}${direction}` : "";
}
