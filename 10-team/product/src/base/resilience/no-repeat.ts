// A retried reply streams again from its start. This skips the text that was already shown.
import type { Delta } from "../../../../src/core/model.ts";

/** Returns a function that makes the `onDelta` of each attempt. */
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
        // If the new text differs from the old, show the whole word in which it starts to differ.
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
