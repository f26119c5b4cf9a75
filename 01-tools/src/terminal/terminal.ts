// The terminal as a whole: a screen, and input that comes from a keyboard or from a pipe.
import type { Ui } from "../core/ui.ts";
import type { Host } from "../lib/host.ts";
import { readLines, TOO_LONG } from "../lib/lines.ts";
import { tooLarge } from "../lib/text.ts";
import { decodeStream } from "../lib/text-file.ts";
import { Keyboard } from "./keyboard.ts";
import { lineEditor } from "./line-editor.ts";
import { terminalUi } from "./questions.ts";
import { Screen } from "./screen.ts";

export class Terminal {
  readonly screen: Screen;
  readonly host: Host;
  /** Whether a person is there to type. */
  readonly interactive: boolean;
  readonly ui?: Ui;
  readonly #history: string[] = [];
  #keyboard?: Keyboard;
  #pipe?: ReturnType<typeof readLines>;

  constructor(host: Host) {
    this.host = host;
    this.screen = new Screen(host);
    this.interactive = Boolean(host.stdin.isTTY);
    this.ui = this.interactive ? terminalUi(this.screen, () => this.#keys(), host) : undefined;
  }

  /** The next message, or undefined when there will be no more. */
  async readMessage(maxBytes: number): Promise<string | undefined> {
    const line = this.interactive ? await this.#typed() : await this.#piped(maxBytes);
    if (line === TOO_LONG || Buffer.byteLength(line ?? "") > maxBytes) {
      throw new Error(
        `${tooLarge("That message", maxBytes)} Send less, or raise limits.message_bytes.`,
      );
    }
    return line;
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
    this.#keyboard?.close();
    if (this.#pipe) this.host.stdin.destroy();
  }

  #typed(): Promise<string | undefined> {
    this.screen.note("");
    const prompt = this.screen.paint.user("you> ");
    return this.#keys().read(lineEditor(this.host, prompt, this.#history));
  }

  #keys(): Keyboard {
    this.#keyboard ??= new Keyboard(this.host);
    return this.#keyboard;
  }

  async #piped(maxBytes: number): Promise<string | typeof TOO_LONG | undefined> {
    this.#pipe ??= readLines(decodeStream(this.host.stdin), maxBytes);
    return (await this.#pipe.next()).value;
  }
}
