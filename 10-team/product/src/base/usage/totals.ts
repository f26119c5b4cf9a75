// Adds up calls, tokens and cost.
import type { Spending } from "./lines.ts";

export type Tokens = Pick<Spending, "input" | "output" | "cacheRead" | "cacheWrite">;

export interface Totals extends Tokens {
  calls: number;
  usd: number;
  /** How many of the calls have no price, and so are not in `usd`. */
  unpriced: number;
  /** How many of the calls were counted by Brine, and not by the server. */
  estimated: number;
}

export function emptyTotals(): Totals {
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  return { calls: 0, ...tokens, usd: 0, unpriced: 0, estimated: 0 };
}

/** The totals of one call. */
export function totalsOf({ input, output, cacheRead, cacheWrite, usd, estimated }: Spending) {
  const [unpriced, guessed] = [usd === undefined ? 1 : 0, estimated ? 1 : 0];
  const cost = usd ?? 0;
  return {
    calls: 1,
    input,
    output,
    cacheRead,
    cacheWrite,
    usd: cost,
    unpriced,
    estimated: guessed,
  };
}

/** Changes `sum`, and returns it. */
export function add(sum: Totals, more: Totals): Totals {
  sum.calls += more.calls;
  sum.input += more.input;
  sum.output += more.output;
  sum.cacheRead += more.cacheRead;
  sum.cacheWrite += more.cacheWrite;
  sum.usd += more.usd;
  sum.unpriced += more.unpriced;
  sum.estimated += more.estimated;
  return sum;
}

export function tokensIn({ input, output, cacheRead, cacheWrite }: Tokens): number {
  return input + output + cacheRead + cacheWrite;
}
