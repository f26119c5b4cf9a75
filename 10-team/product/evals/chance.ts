// Whether a drop in passes could be luck: Fisher's exact test, one-sided, over one task or several.

export interface Tally {
  runs: number;
  passed: number;
}
export type Pair = { before: Tally; now: Tally };

/** A drop counts if luck would give one as large at most one time in twenty. */
const SIGNIFICANCE = 0.05;
const ROUNDING = 1e-9;

export function isWorse(pairs: Pair[]): boolean {
  return chanceOfSoFewPasses(pairs) <= SIGNIFICANCE + ROUNDING;
}

/** The p-value: how often the new runs would have so few passes in all, if nothing had changed. */
export function chanceOfSoFewPasses(pairs: Pair[]): number {
  const passed = pairs.reduce((total, { now }) => total + now.passed, 0);
  const chances = pairs.map(hypergeometric).reduce(convolve, [1]);
  return chances.slice(0, passed + 1).reduce((total, chance) => total + chance, 0);
}

/** The chance that the new runs get 0, 1, 2… of a task's passes, if those fall at random. */
function hypergeometric({ before, now }: Pair): number[] {
  const passes = before.passed + now.passed;
  const ways = choose(before.runs + now.runs, passes);
  return Array.from(
    { length: now.runs + 1 },
    (_, fresh) => (choose(now.runs, fresh) * choose(before.runs, passes - fresh)) / ways,
  );
}

/** The distribution of the sum of two independent counts. */
function convolve(first: number[], second: number[]): number[] {
  const sums = new Array<number>(first.length + second.length - 1).fill(0);
  for (const [left, leftChance] of first.entries()) {
    for (const [right, rightChance] of second.entries()) {
      sums[left + right] = (sums[left + right] ?? 0) + leftChance * rightChance;
    }
  }
  return sums;
}

function choose(from: number, taken: number): number {
  if (taken < 0 || taken > from) return 0;
  let ways = 1;
  for (let step = 1; step <= taken; step++) ways = (ways * (from - taken + step)) / step;
  return ways;
}
