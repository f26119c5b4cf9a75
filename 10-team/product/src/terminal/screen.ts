// Shows text, with any control sequences in it removed.
import { inspect } from "node:util";
import { describeError } from "../lib/errors.ts";
import type { Host, Output } from "../lib/host.ts";
import { excerpt, printable } from "../lib/text.ts";
import { widthOf } from "../lib/width.ts";
import { LiveArea } from "./live-area.ts";
import { type Palette, palette, type Role } from "./palette.ts";

const MOST_REMEMBERED = 1000;

/** The conversation goes to stdout. Notes, warnings and errors go to stderr. */
export class Screen {
  readonly #host: Host;
  readonly #warned = new Set<string>();
  #midLine = false;
  #held?: [Output, string][];
  #growing: string[] = [];
  #below: { rows: string[]; cursor?: { row: number; column: number } } = { rows: [] };
  paint: Palette;
  /** Whether the cursor can be moved, and so whether `live` may be used. */
  readonly canRedraw: boolean;
  readonly live: LiveArea;
  /** Whether tool calls are shown. */
  verbose = true;
  onWarning?: (text: string) => void;

  constructor(host: Host) {
    this.#host = host;
    this.paint = palette(host);
    this.canRedraw = Boolean(host.stdout.isTTY) && host.env.TERM !== "dumb";
    this.live = new LiveArea(host.stdout);
    // A reader such as `head` may close the pipe early. That is not an error.
    host.stdout.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") this.error(error);
      host.exit(error.code === "EPIPE" ? 0 : 1);
    });
  }

  write(text: string, role?: Role): void {
    const safe = printable(text);
    if (safe === "") return;
    this.#put(this.#host.stdout, safe, role);
    this.#midLine = !safe.endsWith("\n");
    this.#redraw();
  }

  /**
   * Writes rows that are already styled. The caller must have passed their text through
   * `printable`.
   */
  writeRows(rows: string[]): void {
    this.#put(this.#host.stdout, rows.map((row) => `${row}\n`).join(""));
    this.#redraw();
  }

  /** Like `writeRows`, but the next output of any kind replaces these rows. */
  showLive(rows: string[]): void {
    this.#growing = rows;
    this.#redraw();
  }

  /** Rows that stay under all other output: the waiting lines and the editor. */
  showBelow(rows: string[], cursor?: { row: number; column: number }): void {
    this.#below = { rows, cursor };
    // The window may have shrunk.
    this.showLive(this.#growing.filter((row) => widthOf(row) <= this.live.width));
  }

  endLine(): void {
    if (this.#midLine) this.write("\n");
  }

  note(text: string, role: Role = "muted"): void {
    this.endLine();
    this.#put(this.#host.stderr, `${printable(text)}\n`, role);
    this.#redraw();
  }

  /** Shows each warning once, however often the file that causes it is read. */
  readonly warn = (text: string): void => {
    if (this.#warned.has(text)) return;
    if (this.#warned.size >= MOST_REMEMBERED) this.#warned.clear();
    this.#warned.add(text);
    this.onWarning?.(text);
    this.note(`Warning: ${excerpt(text, 600)}`, "warning");
  };

  error(error: unknown): void {
    const debug = this.#host.env.BRINE_DEBUG === "1";
    this.note(debug ? inspect(error) : describeError(error), "error");
  }

  /** Buffers all output until `typing` settles, so that none is printed inside the typed line. */
  async quietDuring<Result>(typing: Promise<Result>): Promise<Result> {
    const held: [Output, string][] = [];
    this.#held = held;
    try {
      return await typing;
    } finally {
      this.#held = undefined;
      for (const [output, text] of held) output.write(text);
      this.#redraw();
    }
  }

  #redraw(): void {
    if (this.#held || this.#midLine) return;
    const { rows: below, cursor } = this.#below;
    const rows = [...this.#growing, ...below].slice(-this.live.height);
    if (rows.length === 0) this.live.erase();
    else
      this.live.draw(rows, cursor && { ...cursor, row: cursor.row + rows.length - below.length });
  }

  #put(output: Output, text: string, role?: Role): void {
    this.live.erase();
    this.#growing = [];
    const painted = role && output.isTTY ? this.paint[role](text) : text;
    if (this.#held) this.#held.push([output, painted]);
    else output.write(painted);
  }
}
