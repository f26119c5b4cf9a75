// Binary search.

/** The last number in `low..high` that passes, or `low - 1`. Passing numbers must come first. */
export function lastPassing(low: number, high: number, passes: (at: number) => boolean): number {
  let [good, bad] = [low - 1, high + 1];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}
