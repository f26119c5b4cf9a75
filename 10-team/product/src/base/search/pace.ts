// Yields to the event loop every few milliseconds, so that Ctrl-C works, and enforces a deadline.
import { setImmediate } from "node:timers/promises";

const MILLISECONDS_AT_A_TIME = 10;

export class OutOfTime extends Error {}

/** Use it as `if (pace.isDue) await pace.pause()`, which is cheap enough for an inner loop. */
export class Pace {
  readonly #signal: AbortSignal;
  readonly #deadline: number;
  #started = performance.now();

  constructor(signal: AbortSignal, seconds: number) {
    this.#signal = signal;
    this.#deadline = performance.now() + seconds * 1000;
  }

  get isDue(): boolean {
    return performance.now() - this.#started > MILLISECONDS_AT_A_TIME;
  }

  async pause(): Promise<void> {
    await setImmediate();
    if (this.#signal.aborted) throw new Error("The user stopped this search.");
    this.#started = performance.now();
    if (this.#started > this.#deadline) throw new OutOfTime();
  }
}
