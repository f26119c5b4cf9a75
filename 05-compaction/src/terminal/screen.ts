// Shows text, with any control sequences in it removed.
import { inspect } from "node:util";
import { describeError } from "../lib/errors.ts";
import type { Host, Output } from "../lib/host.ts";
import { excerpt, printable } from "../lib/text.ts";
import { LiveArea } from "./live-area.ts";
import { type Palette, palette, type Role } from "./palette.ts";

const MOST_REMEMBERED = 1000;

/** The conversation goes to stdout. Notes, warnings and errors go to stderr. */
export class Screen {
  readonly #host: Host;
  readonly #warned = new Set<string>();
  #midLine = false;
  #held?: [Output, string][];
  paint: Palette;
  /** Whether the cursor can be moved, and so whether `live` may be used. */
  readonly canRedraw: boolean;
  readonly live: LiveArea;
  /** Whether tool calls are shown. */
  verbose = true;

  constructor(host: Host) {
    this.#host = host;
    this.paint = palette(host);
    this.canRedraw = Boolean(host.stdout.isTTY) && host.env.TERM !== "dumb";
    this.live = new LiveArea(host.stdout);
    // A reader that has seen enough, such as `head`, closes the pipe. That is no fault.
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
  }

  /** For rows that are styled already. Whoever styled them has made their text printable. */
  writeRows(rows: string[]): void {
    this.#put(this.#host.stdout, rows.map((row) => `${row}\n`).join(""));
  }

  /** The same, for rows that the next output of any kind will replace. */
  showLive(rows: string[]): void {
    if (!this.#held && !this.#midLine) this.live.draw(rows);
  }

  endLine(): void {
    if (this.#midLine) this.write("\n");
  }

  note(text: string, role: Role = "muted"): void {
    this.endLine();
    this.#put(this.#host.stderr, `${printable(text)}\n`, role);
  }

  /** Says a thing once, however often the file behind it is read. */
  readonly warn = (text: string): void => {
    if (this.#warned.has(text)) return;
    if (this.#warned.size >= MOST_REMEMBERED) this.#warned.clear();
    this.#warned.add(text);
    this.note(`Warning: ${excerpt(text, 600)}`, "warning");
  };

  error(error: unknown): void {
    const debug = this.#host.env.BRINE_DEBUG === "1";
    this.note(debug ? inspect(error) : describeError(error), "error");
  }

  /** Holds everything back until `typing` is over, so that nothing lands in the typed line. */
  async quietDuring<Result>(typing: Promise<Result>): Promise<Result> {
    const held: [Output, string][] = [];
    this.#held = held;
    try {
      return await typing;
    } finally {
      this.#held = undefined;
      for (const [output, text] of held) output.write(text);
    }
  }

  #put(output: Output, text: string, role?: Role): void {
    this.live.erase();
    const painted = role && output.isTTY ? this.paint[role](text) : text;
    if (this.#held) this.#held.push([output, painted]);
    else output.write(painted);
  }
}
