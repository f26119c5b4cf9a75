// Reads lines from a person, with editing and history. Keys pressed during a reply are held back
// until the next prompt, so that they neither land in the middle of the reply nor get lost.
import { createInterface, emitKeypressEvents, type Interface, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import type { Host } from "../lib/host.ts";

type Press = [text: string | undefined, key: Key];

export class Keyboard {
  readonly #host: Host;
  #history: string[] = [];
  /** Keys that nobody has taken yet, from `#next` on. */
  #held: Press[] = [];
  #next = 0;
  #editor?: Interface;
  #ended = false;

  constructor(host: Host) {
    this.#host = host;
    emitKeypressEvents(host.stdin);
    // In raw mode each key arrives as it is pressed, and Ctrl-C is a key like any other.
    host.stdin.setRawMode?.(true);
    host.stdin.on("keypress", this.#onPress).on("end", this.#onEnd).resume();
  }

  /** One line, or undefined when the person leaves. */
  read(prompt: string): Promise<string | undefined> {
    if (this.#ended) return Promise.resolve(undefined);
    const output = this.#host.stdout.isTTY ? this.#host.stdout : this.#host.stderr;
    const editor = createInterface({
      input: new PassThrough(),
      output,
      prompt,
      terminal: true,
      history: this.#history,
      historySize: 1000,
    });
    editor.on("history", (history) => {
      this.#history = history;
    });
    editor.on("SIGTSTP", () => this.#suspend(editor));
    let warned = false;
    editor.on("SIGINT", () => {
      if (editor.line !== "") {
        editor.write(null, { ctrl: true, name: "e" });
        editor.write(null, { ctrl: true, name: "u" });
        warned = false;
      } else if (warned) {
        editor.close();
      } else {
        // One press too many at the end of a reply should not cost the conversation.
        output.write("\nPress Ctrl-C again to leave.\n");
        editor.prompt();
        warned = true;
      }
    });

    return new Promise((resolve) => {
      let typed: string | undefined;
      editor.on("line", (line) => {
        typed = line;
        editor.close();
      });
      editor.on("close", () => {
        this.#editor = undefined;
        if (typed === undefined) output.write("\n");
        resolve(typed);
      });
      this.#editor = editor;
      editor.prompt();
      this.#deliver();
    });
  }

  /** Reads an answer. Keys pressed before the question was asked do not count towards it. */
  async answer(prompt: string, signal?: AbortSignal): Promise<string | undefined> {
    const typedAhead = this.#held.splice(this.#next);
    const history = this.#history;
    this.#history = [];
    const line = this.read(prompt);
    const editor = this.#editor;
    const giveUp = () => editor?.close();
    editor?.removeAllListeners("SIGINT").on("SIGINT", () => {
      giveUp();
      this.#host.emit("SIGINT");
    });
    signal?.addEventListener("abort", giveUp);
    try {
      return await line;
    } finally {
      signal?.removeEventListener("abort", giveUp);
      this.#history = history;
      this.#held = signal?.aborted ? [] : [...typedAhead, ...this.#held.slice(this.#next)];
      this.#next = 0;
    }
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

  close(): void {
    this.#host.stdin.off("keypress", this.#onPress).off("end", this.#onEnd).pause();
    this.#host.stdin.setRawMode?.(false);
  }

  readonly #onPress = (text: string | undefined, key: Key): void => {
    if (!this.#editor && key.ctrl && key.name === "c") {
      this.#held = [];
      this.#next = 0;
      this.#host.emit("SIGINT");
      return;
    }
    this.#held.push([text, key]);
    this.#deliver();
  };

  readonly #onEnd = (): void => {
    this.#ended = true;
    this.#editor?.close();
  };

  #deliver(): void {
    while (this.#editor) {
      const press = this.#held[this.#next++];
      if (!press) {
        this.#held = [];
        this.#next = 0;
        return;
      }
      this.#editor.write(...press);
    }
  }

  #suspend(editor: Interface): void {
    this.#host.stdin.setRawMode?.(false);
    // Process 0 is the whole job, package manager included. The call returns after `fg`.
    this.#host.kill(0, "SIGTSTP");
    this.#host.stdin.setRawMode?.(true);
    editor.prompt(true);
  }
}
