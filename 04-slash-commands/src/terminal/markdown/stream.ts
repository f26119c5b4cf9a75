// Shows one reply as it streams. Whole lines scroll away; the line that is growing is drawn afresh.
import wrapAnsi from "wrap-ansi";
import { printable } from "../../lib/text.ts";
import type { Screen } from "../screen.ts";
import { Blocks, isProse } from "./blocks.ts";

/** Each delta redraws the growing line, so one that never ends is let go in pieces. */
const LONGEST_LINE = 4000;

export class MarkdownStream {
  readonly #screen: Screen;
  readonly #blocks: Blocks;
  /** The speaker's name, until the first line has been shown. */
  #lead: string;
  #line = "";

  constructor(screen: Screen, speaker: string) {
    this.#screen = screen;
    this.#blocks = new Blocks(screen.paint, screen.live.width);
    this.#lead = screen.paint.agent(printable(`${speaker}> `));
  }

  write(text: string): void {
    const lines = (this.#line + printable(text)).split("\n");
    this.#line = lines.pop() ?? "";
    if (this.#line.length > LONGEST_LINE) {
      lines.push(this.#line);
      this.#line = "";
    }
    for (const line of lines) this.#commit(line);

    const { live } = this.#screen;
    const growing = this.#blocks.preview(this.#line, this.#lead).join("\n");
    const rows = wrapAnsi(growing, live.width, { hard: true, trim: false, wordWrap: false });
    this.#screen.showLive(rows.split("\n").slice(-live.height));
  }

  end(): void {
    if (this.#line.trim()) this.#commit(this.#line);
    this.#line = "";
    this.#screen.writeRows(this.#blocks.endTable());
  }

  #commit(line: string): void {
    if (this.#lead && line.trim() === "") return;
    if (this.#lead && !isProse(line)) this.#screen.writeRows([this.#lead]);
    this.#screen.writeRows(this.#blocks.add(line, this.#lead));
    this.#lead = "";
  }
}
