// A reply that broke is asked for again from its start. What was shown of it is not shown twice.
import type { Delta } from "../../../../src/core/model.ts";

/** Returns what gives each attempt its `onDelta`. */
export function withoutRepeats(onDelta: (delta: Delta) => void): () => (delta: Delta) => void {
  let shown = "";
  return () => {
    const before = shown;
    let text = "";
    let catchingUp = before !== "";
    return (delta) => {
      if (delta.type !== "text_delta") return onDelta(delta);
      let from = text.length;
      text += delta.delta;
      if (catchingUp) {
        while (from < text.length && text[from] === before[from]) from++;
        if (from === text.length) return;
        // If it has gone another way than before, show all of the word at which it did.
        if (from < before.length)
          while (from > 0 && /[\w\ud800-\udbff]/.test(text[from - 1] ?? "")) from--;
        catchingUp = false;
        onDelta({ ...delta, delta: text.slice(from) });
      } else {
        onDelta(delta);
      }
      shown = text;
    };
  };
}
