// Sends key presses to the open editor. Keys pressed while no editor is open are buffered for the
// next prompt, so that they are neither printed inside a reply nor lost.
import { EventEmitter, once } from "node:events";
import { emitKeypressEvents, type Key } from "node:readline";
import type { Host } from "../lib/host.ts";

export interface Editor {
  press(text: string | undefined, key: Key): void;
  /** Closes the editor, which calls `done` with no line. */
  cancel(): void;
  /** Whether a turn is running, in which case Ctrl-C stops the turn. */
  readonly busy?: boolean;
  /** Whether the editor holds any text. */
  readonly typing?: boolean;
}

/** Shows a prompt. The editor calls `done` once: with a line, or with nothing to leave. */
export type OpenEditor = (done: (line?: string) => void) => Editor;

/** A read this long may have been cut by the terminal's buffer, which on macOS holds 1,024 bytes. */
const FULL_READ = 1000;
const TEXT_CONTROLS = new Set(Buffer.from("\t\r\n"));

export class Keyboard {
  readonly #host: Host;
  /** Buffered keys. Those from index `#next` on have not been delivered. */
  #held: Parameters<Editor["press"]>[] = [];
  #next = 0;
  readonly #interrupts: (key: Key) => boolean;
  /** A stack, whose last editor gets the keys: a question opens on top of the message editor. */
  #editors: Editor[] = [];
  /** Whether the last read was whole lines from before raw mode. Undefined until the first read. */
  #wholeLine?: boolean;
  #pasting = false;
  /** During a paste that the terminal did not mark: how many more line ends belong to it. */
  #unmarkedEnds?: number;
  #detached = false;
  readonly #pasted = new WeakSet<Key>();
  readonly #emptyLines = new EventEmitter().setMaxListeners(0);
  #ended = false;

  constructor(host: Host, interrupts: (key: Key) => boolean) {
    this.#host = host;
    this.#interrupts = interrupts;
    host.stdin.prependListener("data", this.#onData);
    emitKeypressEvents(host.stdin);
    // In raw mode each key arrives as it is pressed, and Ctrl-C is a key like any other.
    host.stdin.setRawMode?.(true);
    host.stdin.on("keypress", this.#onPress).on("end", this.#onEnd).resume();
  }

  get #editor(): Editor | undefined {
    return this.#editors.at(-1);
  }

  read(open: OpenEditor, onTop = false): Promise<string | undefined> {
    return new Promise((resolve) => {
      if (this.#ended) return resolve(undefined);
      const editor = open((line) => {
        this.#editors = this.#editors.filter((other) => other !== editor);
        resolve(line);
      });
      this.#editors = onTop ? [...this.#editors, editor] : [editor, ...this.#editors];
      this.#deliver();
    });
  }

  /** Reads an answer. Keys pressed before the question do not count, and Ctrl-C stops the turn. */
  async answer(open: OpenEditor, signal?: AbortSignal): Promise<string | undefined> {
    const typedAhead = this.#held.splice(this.#next);
    let question: Editor | undefined;
    const cancelQuestion = () => question?.cancel();
    signal?.addEventListener("abort", cancelQuestion);
    const line = await this.read((done) => {
      question = open(done);
      const { press, cancel } = question;
      const interrupt = () => {
        cancel();
        this.#host.emit("SIGINT");
      };
      return {
        cancel,
        press: (text, key) => {
          // A paste was meant for the next message, and its first line may well start with "y".
          const message = this.#editors.at(-2);
          if (this.#pasted.has(key) && message) message.press(text, key);
          else if (this.#pasted.has(key)) typedAhead.push([text, key]);
          else if (isCtrlC(key)) interrupt();
          else press(text, key);
        },
      };
    }, true);
    signal?.removeEventListener("abort", cancelQuestion);
    this.#hold(signal?.aborted ? [] : [...typedAhead, ...this.#held.slice(this.#next)]);
    return line;
  }

  /** Resolves when Enter is next pressed on an empty prompt. */
  async untilEmptyLine(signal?: AbortSignal): Promise<void> {
    await once(this.#emptyLines, "enter", { signal }).catch(() => {});
  }

  get awaitsEmptyLine(): boolean {
    return this.#emptyLines.listenerCount("enter") > 0;
  }

  /** Stops reading keys while `otherReader` runs. */
  async detachDuring<Result>(otherReader: () => Promise<Result>): Promise<Result> {
    this.#host.stdin.off("keypress", this.#onPress).pause();
    this.#detached = true;
    try {
      return await otherReader();
    } finally {
      this.#detached = false;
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
    this.#host.stdin.off("data", this.#onData);
    this.#host.stdin.off("keypress", this.#onPress).off("end", this.#onEnd).pause();
    this.#host.stdin.setRawMode?.(false);
  }

  /** A line that was typed before raw mode began ends in \n, which on its own would be Ctrl-J. */
  readonly #onData = (chunk: Buffer): void => {
    this.#endUnmarkedPaste();
    const isTypedAhead = this.#wholeLine === undefined && !chunk.includes("\r");
    const ends = isTypedAhead || this.#pasting || this.#detached ? 0 : pastedLineEnds(chunk);
    if (ends > 0) {
      this.#onPress(undefined, { name: "paste-start" });
      this.#unmarkedEnds = ends;
      // Node emits all the keys of one read before this runs.
      queueMicrotask(() => this.#endUnmarkedPaste());
    }
    const isLine = this.#wholeLine === undefined || chunk.at(-1) === 0x0a;
    this.#wholeLine =
      isLine && chunk.length > 1 && !chunk.includes("\r") && !chunk.includes("\x1b");
  };

  #endUnmarkedPaste(): void {
    if (this.#unmarkedEnds === undefined) return;
    this.#unmarkedEnds = undefined;
    this.#onPress(undefined, { name: "paste-end" });
  }

  readonly #onPress = (text: string | undefined, key: Key): void => {
    const isLineEnd = key.sequence === "\r" || key.sequence === "\n";
    if (isLineEnd && this.#unmarkedEnds !== undefined && this.#unmarkedEnds-- === 0) {
      this.#endUnmarkedPaste();
    }
    const inTurn = !this.#editor || (this.#editor.busy && !this.#pasting);
    if (inTurn && (isCtrlC(key) || this.#interrupts(key))) {
      this.#hold([]);
      this.#host.emit("SIGINT");
      return;
    }
    if (key.name === "paste-start") this.#pasting = true;
    if (this.#pasting) this.#pasted.add(key);
    if (key.name === "paste-end") this.#pasting = false;
    const isEmptyLine = key.name === "return" && !this.#pasting && this.#editor?.typing === false;
    if (isEmptyLine && this.#emptyLines.emit("enter")) return;
    const entered = !this.#pasting && this.#wholeLine && key.sequence === "\n";
    this.#held.push([text, entered ? { name: "return", sequence: "\r" } : key]);
    this.#deliver();
  };

  readonly #onEnd = (): void => {
    this.#ended = true;
    for (const editor of this.#editors) editor.cancel();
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

/**
 * Several lines in one read can only be a paste. Returns how many line ends belong to the pasted
 * text, or 0 if the read is not a paste. A line end that closes a short read counts as Enter.
 */
function pastedLineEnds(chunk: Buffer): number {
  const text = chunk.toString("latin1");
  const hasKeys = chunk.some((byte) => byte === 0x7f || (byte < 0x20 && !TEXT_CONTROLS.has(byte)));
  if (hasKeys || !/[\r\n][^\r\n]/.test(text)) return 0;
  const pasted = chunk.length < FULL_READ ? text.replace(/(\r\n?|\n)$/, "") : text;
  return pasted.match(/[\r\n]/g)?.length ?? 0;
}

function isCtrlC(key: Key): boolean {
  return key.sequence === "\x03";
}

/** Suspends the process, since raw mode turns Ctrl-Z into a plain key. Returns after `fg`. */
export function suspend(host: Host): void {
  host.stdin.setRawMode?.(false);
  // Process 0 is the whole job, package manager included.
  if (process.platform !== "win32") host.kill(0, "SIGTSTP");
  host.stdin.setRawMode?.(true);
}
