// A prompt that stays open during a turn. Lines entered meanwhile are listed until they are sent.
import { randomUUID } from "node:crypto";
import type { Session } from "../../../src/core/session.ts";
import type { Limits } from "../config/limits.ts";
import { isStopOrRunning } from "../core/stopping.ts";
import { count, excerpt, tooLarge } from "../lib/text.ts";
import { echo } from "./editor/view.ts";
import type { Terminal } from "./terminal.ts";

const MOST_LISTED = 4;
const ASKING = "A question is waiting. Press Enter on an empty line to see it.";

export interface Entered {
  id: string;
  text: string;
  /** Entered with Ctrl-Q: the line waits for the turn to end instead of steering it. */
  followUp: boolean;
}

type RunNow = (line: string) => void | Promise<void>;

export class Prompt {
  /** While this is true, an empty prompt is not shown, and Ctrl-C stops the turn. */
  busy = false;
  /** The lines that have been entered and not yet echoed, oldest first. */
  waiting: Entered[] = [];
  readonly session: () => Session;
  readonly #terminal: Terminal;
  readonly #limits: Limits;
  readonly #runNow: RunNow;
  #closed = false;

  /** `runNow` is given a /stop or /running line that is entered during a turn. */
  constructor(terminal: Terminal, limits: Limits, session: () => Session, runNow: RunNow) {
    this.#runNow = runNow;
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
        if (isUrgent) await this.#runNow(line.text);
        if (isUrgent || line.text.trim() === "") continue;

        this.#check(line);
        if (this.busy) this.waiting.push(line);
        this.busy = true;
        return line;
      } catch (error) {
        // Closing the pipe at exit makes the read throw, which is not worth reporting.
        if (!this.#closed) screen.error(error);
      }
    }
    return undefined;
  }

  setBusy(busy: boolean): void {
    this.busy = busy;
    this.#terminal.editor?.draw();
  }

  /** Moves a line from the waiting list into the transcript. */
  echoWaiting(id: string | undefined): void {
    const line = this.waiting.find((line) => line.id === id);
    this.waiting = this.waiting.filter((other) => other !== line);
    this.#terminal.editor?.draw();
    if (line) this.#echo(line.text);
  }

  /** Moves the waiting lines back into the editor, and returns them. */
  restoreWaiting(): Entered[] {
    const lines = this.waiting.splice(0);
    this.prependDraft(lines.map(({ text }) => text).join("\n"));
    return lines;
  }

  /** Puts text in the editor, ahead of whatever is being typed. */
  prependDraft(text: string | undefined): void {
    const terminal = this.#terminal;
    if (!text) return;
    if (terminal.editor) terminal.editor.prepend(text);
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
    this.#terminal.editor?.cancel();
  }

  async #next(): Promise<Entered | undefined> {
    const terminal = this.#terminal;
    const open = terminal.editorFor?.(this);
    const text = open
      ? await terminal.keys().read((done) => {
          terminal.editor = open(done);
          return terminal.editor;
        })
      : await terminal.readMessage(this.#limits.message_bytes);
    const followUp = terminal.editor?.followUp ?? false;
    terminal.editor = undefined;
    return text === undefined ? undefined : { id: randomUUID(), text, followUp };
  }

  #check({ text }: Entered): void {
    const { message_bytes: bytes, waiting_messages: most } = this.#limits;
    if (Buffer.byteLength(text) > bytes) throw tooLong(bytes);
    if (this.busy && this.waiting.length >= most && !isExit(text)) {
      const full = `There is a queue of ${count(most, "message")} already, so this message was not sent.`;
      throw new Error(`${full} Up brings it back.`);
    }
  }

  /** Only the message editor needs this: readline echoes by itself, and piped lines are not shown. */
  #echo(text: string): void {
    if (this.#terminal.editorFor) echo(this.#terminal.screen, text);
  }
}

export function isExit(text: string): boolean {
  return /^\/?(quit|exit)$/i.test(text.trim());
}

export function tooLong(maxBytes: number): Error {
  return new Error(
    `${tooLarge("That message", maxBytes)} Send less, or raise limits.message_bytes.`,
  );
}
