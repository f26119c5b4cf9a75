// A prompt that stays open during a turn. A line entered then is listed as waiting, until its time.
import { randomUUID } from "node:crypto";
import type { Session } from "../../../src/core/session.ts";
import type { Limits } from "../config/limits.ts";
import { isStopOrRunning } from "../core/stopping.ts";
import { count, excerpt, tooLarge } from "../lib/text.ts";
import type { MessageEditor } from "./editor/index.ts";
import { echo } from "./editor/view.ts";
import type { Terminal } from "./terminal.ts";

const MOST_LISTED = 4;
const ASKING = "A question is waiting. Press Enter on an empty line to see it.";

export interface Entered {
  id: string;
  text: string;
  /** It waits for the turn to end, and does not steer it. */
  followUp: boolean;
}

type AtOnce = (line: string) => void | Promise<void>;

export class Prompt {
  /** While this is true, an empty prompt is not shown, and Ctrl-C stops the turn. */
  busy = false;
  /** The lines that have been entered and not yet echoed, oldest first. */
  waiting: Entered[] = [];
  readonly session: () => Session;
  readonly #terminal: Terminal;
  readonly #limits: Limits;
  readonly #atOnce: AtOnce;
  #editor?: MessageEditor;
  #closed = false;

  /** `atOnce` is given a /stop or /running line that is entered during a turn. */
  constructor(terminal: Terminal, limits: Limits, session: () => Session, atOnce: AtOnce) {
    this.#atOnce = atOnce;
    this.#terminal = terminal;
    this.#limits = limits;
    this.session = session;
  }

  /** The next line that is to be answered, or undefined when there will be no more. */
  async read(): Promise<Entered | undefined> {
    const { screen } = this.#terminal;
    while (!this.#closed) {
      try {
        const line = await this.#next();
        if (!line) return undefined;
        const isUrgent = this.busy && isStopOrRunning(line.text);
        if (isUrgent || !this.busy) this.#echo(line.text);
        if (isUrgent) await this.#atOnce(line.text);
        if (isUrgent || line.text.trim() === "") continue;

        this.#check(line);
        if (this.busy) this.waiting.push(line);
        this.busy = true;
        return line;
      } catch (error) {
        // A pipe that is closed on the way out breaks off with an error.
        if (!this.#closed) screen.error(error);
      }
    }
    return undefined;
  }

  setBusy(busy: boolean): void {
    this.busy = busy;
    this.#editor?.draw();
  }

  /** Echoes a line that was waiting, now that its time has come. */
  reached(id: string | undefined): void {
    const line = this.waiting.find((line) => line.id === id);
    this.waiting = this.waiting.filter((other) => other !== line);
    this.#editor?.draw();
    if (line) this.#echo(line.text);
  }

  /** Turns the waiting lines into a draft again, and returns them. */
  takeBack(): Entered[] {
    const lines = this.waiting.splice(0);
    this.offer(lines.map(({ text }) => text).join("\n"));
    return lines;
  }

  /** Puts text in the editor, ahead of whatever is being typed. */
  offer(text: string | undefined): void {
    const terminal = this.#terminal;
    if (!text) return;
    if (this.#editor) this.#editor.prepend(text);
    else terminal.draft = [text, terminal.draft].filter(Boolean).join("\n");
  }

  /** The rows that list the waiting lines. */
  listing(): string[] {
    const rows = this.waiting.slice(0, MOST_LISTED).map(({ text, followUp }) => {
      return `${followUp || text.startsWith("/") ? "afterwards" : "waiting"}: ${excerpt(text, 200)}`;
    });
    const more = this.waiting.length - MOST_LISTED;
    if (more > 0) rows.push(`and ${more} more`);
    if (this.#terminal.keys().awaitsEmptyLine) rows.push(ASKING);
    return rows;
  }

  close(): void {
    this.#closed = true;
    this.#editor?.cancel();
  }

  async #next(): Promise<Entered | undefined> {
    const terminal = this.#terminal;
    const open = terminal.editorFor?.(this);
    const text = open
      ? await terminal.keys().read((done) => {
          this.#editor = open(done);
          terminal.editor = this.#editor;
          return this.#editor;
        })
      : await terminal.readMessage(this.#limits.message_bytes);
    const followUp = this.#editor?.followUp ?? false;
    this.#editor = undefined;
    terminal.editor = undefined;
    return text === undefined ? undefined : { id: randomUUID(), text, followUp };
  }

  #check({ text }: Entered): void {
    const { message_bytes: bytes, waiting_messages: most } = this.#limits;
    if (Buffer.byteLength(text) > bytes) {
      throw new Error(
        `${tooLarge("That message", bytes)} Send less, or raise limits.message_bytes.`,
      );
    }
    if (this.busy && this.waiting.length >= most && !leaves(text)) {
      const full = `There is a queue of ${count(most, "message")} already, so that one was not taken.`;
      throw new Error(`${full} Up brings it back.`);
    }
  }

  /** A plain line editor has shown the line already, and a pipe's lines are not shown. */
  #echo(text: string): void {
    if (this.#terminal.editorFor) echo(this.#terminal.screen, text);
  }
}

export function leaves(text: string): boolean {
  return /^\/?(quit|exit)$/i.test(text.trim());
}
