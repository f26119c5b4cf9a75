// A semaphore for each key. Waiters are admitted in order of arrival.

export class Slots {
  readonly #byKey = new Map<string, { held: number; most: number; waiting: Set<() => void> }>();

  /** Dispose of the result to give the slot back. Rejects if `signal` is aborted first. */
  async take(key: string, most: number, signal: AbortSignal): Promise<Disposable> {
    signal.throwIfAborted();
    const slots = this.#byKey.get(key) ?? { held: 0, most, waiting: new Set() };
    slots.most = most;
    this.#byKey.set(key, slots);

    const admit = () => {
      for (const enter of slots.waiting) {
        if (slots.held >= slots.most) break;
        slots.held++;
        slots.waiting.delete(enter);
        enter();
      }
      if (slots.held === 0) this.#byKey.delete(key);
    };
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const cancel = () => slots.waiting.delete(resolve) && reject(signal.reason);
    signal.addEventListener("abort", cancel);
    slots.waiting.add(resolve);
    admit();
    await promise.finally(() => signal.removeEventListener("abort", cancel));

    return {
      [Symbol.dispose]() {
        slots.held--;
        admit();
      },
    };
  }
}
