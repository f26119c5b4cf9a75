// Lets long work give way now and then, so that Ctrl-C is heard, and ends it when time is up.
import { setImmediate } from "node:timers/promises";

const MILLISECONDS_AT_A_TIME = 10;

export class OutOfTime extends Error {}

/** Use it as `if (pace.due) await pace.rest()`, which is cheap enough for an inner loop. */
export class Pace {
  readonly #signal: AbortSignal;
  readonly #deadline: number;
  #rested = performance.now();

  constructor(signal: AbortSignal, seconds: number) {
    this.#signal = signal;
    this.#deadline = performance.now() + seconds * 1000;
  }

  get due(): boolean {
    return performance.now() - this.#rested > MILLISECONDS_AT_A_TIME;
  }

  async rest(): Promise<void> {
    await setImmediate();
    if (this.#signal.aborted) throw new Error("The user stopped this search.");
    this.#rested = performance.now();
    if (this.#rested > this.#deadline) throw new OutOfTime();
  }
}
