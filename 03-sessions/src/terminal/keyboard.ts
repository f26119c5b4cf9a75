// Hands keys to whichever editor is open. Keys pressed during a reply are held back until the next
// prompt, so that they neither land in the middle of the reply nor get lost.
import { emitKeypressEvents, type Key } from "node:readline";
import type { Host } from "../lib/host.ts";

export interface Editor {
  press(text: string | undefined, key: Key): void;
  /** Gives up, and so calls `done` with nothing. */
  cancel(): void;
}

/** Shows a prompt. The editor calls `done` once: with a line, or with nothing to leave. */
export type OpenEditor = (done: (line?: string) => void) => Editor;

export class Keyboard {
  readonly #host: Host;
  /** Keys that nobody has taken yet, from `#next` on. */
  #held: Parameters<Editor["press"]>[] = [];
  #next = 0;
  #editor?: Editor;
  #ended = false;

  constructor(host: Host) {
    this.#host = host;
    emitKeypressEvents(host.stdin);
    // In raw mode each key arrives as it is pressed, and Ctrl-C is a key like any other.
    host.stdin.setRawMode?.(true);
    host.stdin.on("keypress", this.#onPress).on("end", this.#onEnd).resume();
  }

  read(open: OpenEditor): Promise<string | undefined> {
    return new Promise((resolve) => {
      if (this.#ended) return resolve(undefined);
      this.#editor = open((line) => {
        this.#editor = undefined;
        resolve(line);
      });
      this.#deliver();
    });
  }

  /** Reads an answer. Keys pressed before the question do not count, and Ctrl-C stops the turn. */
  async answer(open: OpenEditor, signal?: AbortSignal): Promise<string | undefined> {
    const typedAhead = this.#held.splice(this.#next);
    const giveUp = () => this.#editor?.cancel();
    signal?.addEventListener("abort", giveUp);
    const line = await this.read((done) => {
      const { press, cancel } = open(done);
      const interrupt = () => {
        cancel();
        this.#host.emit("SIGINT");
      };
      return { cancel, press: (text, key) => (isCtrlC(key) ? interrupt() : press(text, key)) };
    });
    signal?.removeEventListener("abort", giveUp);
    this.#hold(signal?.aborted ? [] : [...typedAhead, ...this.#held.slice(this.#next)]);
    return line;
  }

  /** Lets something else read the keys for a while. */
  async lend<Result>(borrower: () => Promise<Result>): Promise<Result> {
    this.#host.stdin.off("keypress", this.#onPress).pause();
    try {
      return await borrower();
    } finally {
      this.#host.stdin.setRawMode?.(true);
      this.#host.stdin.on("keypress", this.#onPress).resume();
    }
  }

  /** Puts text in the next message, as if it had been typed there. */
  typeAhead(text: string): void {
    this.#held.push([text, {}]);
    this.#deliver();
  }

  close(): void {
    this.#host.stdin.off("keypress", this.#onPress).off("end", this.#onEnd).pause();
    this.#host.stdin.setRawMode?.(false);
  }

  readonly #onPress = (text: string | undefined, key: Key): void => {
    if (!this.#editor && isCtrlC(key)) {
      this.#hold([]);
      this.#host.emit("SIGINT");
      return;
    }
    this.#held.push([text, key]);
    this.#deliver();
  };

  readonly #onEnd = (): void => {
    this.#ended = true;
    this.#editor?.cancel();
  };

  #deliver(): void {
    while (this.#editor) {
      const press = this.#held[this.#next++];
      if (!press) break;
      this.#editor.press(...press);
    }
    if (this.#next >= this.#held.length) this.#hold([]);
  }

  #hold(keys: Parameters<Editor["press"]>[]): void {
    this.#held = keys;
    this.#next = 0;
  }
}

function isCtrlC(key: Key): boolean {
  return key.sequence === "\x03";
}

/** Ctrl-Z, which raw mode has also turned into a key. Returns after `fg`. */
export function suspend(host: Host): void {
  host.stdin.setRawMode?.(false);
  // Process 0 is the whole job, package manager included.
  if (process.platform !== "win32") host.kill(0, "SIGTSTP");
  host.stdin.setRawMode?.(true);
}
