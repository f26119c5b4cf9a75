// Shows one reply as it streams. Finished lines are printed once, and the last line is redrawn.
import wrapAnsi from "wrap-ansi";
import { printable } from "../../lib/text.ts";
import type { Screen } from "../screen.ts";
import { Blocks, isProse } from "./blocks.ts";

/** Each delta redraws the last line, so a line longer than this is printed unstyled instead. */
const LONGEST_LINE = 4000;

export class MarkdownStream {
  readonly #screen: Screen;
  readonly #blocks: Blocks;
  /** The speaker's name, until the first line has been shown. */
  #speaker: string;
  #line = "";
  /** Whether the current line has passed `LONGEST_LINE`. */
  #unstyled = false;

  constructor(screen: Screen, name: string) {
    this.#screen = screen;
    this.#blocks = new Blocks(screen.paint, screen.live);
    this.#speaker = screen.paint.agent(printable(`${name}> `));
  }

  write(text: string): void {
    for (const [index, piece] of printable(text).split("\n").entries()) {
      if (index > 0) this.#endLine();
      this.#line += piece;
      if (this.#unstyled || this.#line.length > LONGEST_LINE) this.#writeUnstyled();
    }

    const { live } = this.#screen;
    const growing = this.#blocks.preview(this.#line, this.#speaker).join("\n");
    const rows = wrapAnsi(growing, live.width, { hard: true, trim: false, wordWrap: false });
    this.#screen.showLive(rows.split("\n").slice(-live.height));
  }

  end(): void {
    if (this.#unstyled || this.#line.trim()) this.#endLine();
    this.#screen.writeRows(this.#blocks.endTable());
  }

  #endLine(): void {
    if (this.#unstyled) this.#screen.endLine();
    else this.#commit(this.#line);
    this.#line = "";
    this.#unstyled = false;
  }

  #writeUnstyled(): void {
    this.#screen.writeRows(this.#speaker ? [this.#speaker] : this.#blocks.endTable());
    this.#screen.write(this.#line);
    this.#speaker = "";
    this.#line = "";
    this.#unstyled = true;
  }

  #commit(line: string): void {
    if (this.#speaker && line.trim() === "") return;
    if (this.#speaker && !isProse(line)) this.#screen.writeRows([this.#speaker]);
    this.#screen.writeRows(this.#blocks.add(line, this.#speaker));
    this.#speaker = "";
  }
}
