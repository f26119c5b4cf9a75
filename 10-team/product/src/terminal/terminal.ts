// The terminal as a whole: a screen, and input that comes from a keyboard or from a pipe.

import type { Key } from "node:readline";
import type { Ui } from "../../../src/core/tool.ts";
import type { Host } from "../lib/host.ts";
import { readLines, TOO_LONG } from "../lib/lines.ts";
import { tooLarge } from "../lib/text.ts";
import { decodeStream } from "../lib/text-file.ts";
import type { MessageEditor } from "./editor/index.ts";
import type { Bindings } from "./editor/keybindings.ts";
import { Keyboard } from "./keyboard.ts";
import { lineEditor } from "./line-editor.ts";
import { type Prompt, tooLong } from "./prompt.ts";
import { terminalUi } from "./questions.ts";
import { Screen } from "./screen.ts";

const WAITING_NOTE_MS = 5000;

export class Terminal {
  readonly screen: Screen;
  readonly host: Host;
  /** Whether a person is there to type. */
  readonly interactive: boolean;
  ui?: Ui;
  /** Opens the message editor. If undefined, Node's readline is used. */
  editorFor?: (prompt: Prompt) => (done: (line?: string) => void) => MessageEditor;
  /** The text that the message editor will open with. */
  draft?: string;
  /** The message editor, while it is open. */
  editor?: MessageEditor;
  /** Kept here so that /reload can replace the bindings of an open editor. */
  bindings?: Bindings;
  /** Whether a key other than Ctrl-C stops a reply. */
  interrupts?: (key: Key) => boolean;
  readonly #history: string[] = [];
  #keyboard?: Keyboard;
  #pipe?: ReturnType<typeof readLines>;

  constructor(host: Host) {
    this.host = host;
    this.screen = new Screen(host);
    this.interactive = Boolean(host.stdin.isTTY);
    this.ui = this.interactive ? terminalUi(this.screen, () => this.keys(), host) : undefined;
  }

  /** The next message, or undefined when there will be no more. */
  async readMessage(maxBytes: number): Promise<string | undefined> {
    const line = this.interactive ? await this.#typed() : await this.#piped(maxBytes);
    if (line === TOO_LONG || Buffer.byteLength(line ?? "") > maxBytes) throw tooLong(maxBytes);
    return line;
  }

  /** Everything that is piped in, as one text. */
  async readAll(maxBytes: number): Promise<string> {
    if (this.interactive) return "";
    const waiting = "Waiting for piped input to end. If there is none, add </dev/null.";
    const timer = setTimeout(() => this.screen.note(waiting), WAITING_NOTE_MS);
    const pieces: string[] = [];
    let size = 0;
    try {
      for await (const piece of decodeStream(this.host.stdin)) {
        clearTimeout(timer);
        pieces.push(piece);
        size += Buffer.byteLength(piece);
        if (piece.includes("\0"))
          throw new Error("The input is binary. Attach an image with @file.");
        if (size > maxBytes + "\r\n".length)
          throw new Error(`${tooLarge("The input", maxBytes)} Attach it with @file.`);
      }
    } finally {
      clearTimeout(timer);
    }
    return pieces.join("");
  }

  /** While `work` runs, Ctrl-C aborts its signal instead of ending the program. */
  async untilInterrupted<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    const interrupt = () => controller.abort();
    this.host.on("SIGINT", interrupt);
    try {
      return await work(controller.signal);
    } finally {
      this.host.off("SIGINT", interrupt);
    }
  }

  close(): void {
    this.screen.live.bracketPastes(false);
    this.#keyboard?.close();
    if (this.#pipe) this.host.stdin.destroy();
  }

  #typed(): Promise<string | undefined> {
    this.screen.note("");
    const prompt = this.screen.paint.user("you> ");
    return this.keys().read(lineEditor(this.host, prompt, this.#history));
  }

  keys(): Keyboard {
    this.#keyboard ??= new Keyboard(this.host, (key) => this.interrupts?.(key) ?? false);
    return this.#keyboard;
  }

  async #piped(maxBytes: number): Promise<string | typeof TOO_LONG | undefined> {
    this.#pipe ??= readLines(decodeStream(this.host.stdin), maxBytes);
    return (await this.#pipe.next()).value;
  }
}
