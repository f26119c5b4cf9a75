// What the benchmarks of searches share: made-up text, and timing beside a bare FTS5 query.
import { report } from "./measure.ts";

const VOCABULARY = 50_000;
const MOST_TIMES = 3;
/** The commonest words, which are stop words. Queries have none, as those slow only the bare one. */
const COMMONEST =
  `the of and to a in is that for it was on with as i at by this from be or are we an
  but not have they you had he she has will all there their been which when`.split(/\s+/);

type Search = (query: string) => unknown[] | Promise<unknown[]>;

/** The same text on every run. */
export function madeUpText() {
  const random = seeded();
  function sentence(least: number, most: number, skip = 0): string {
    const length = least + random() * (most - least + 1);
    return Array.from({ length }, () => word(random, skip)).join(" ");
  }
  return { sentence, query: () => sentence(2, 8, COMMONEST.length) };
}

/** Reports how long our searches take, and fails the run if they are too slow beside bare ones. */
export async function compare(queries: string[], search: Search, bare: Search): Promise<void> {
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (const query of queries) {
    theirs.push(await time(() => bare(query)));
    ours.push(await time(() => search(query)));
  }
  for (const [label, share] of [
    ["median", 0.5],
    ["95th percentile", 0.95],
  ] as const) {
    const [own, other] = [percentile(ours, share), percentile(theirs, share)];
    const times = `${(own / other).toFixed(1)} times bare FTS5 (${other.toFixed(1)} ms)`;
    report(`a search, ${label}`, own, times);
    if (share === 0.5 || own <= MOST_TIMES * other) continue;
    console.error(`  That is over the limit of ${MOST_TIMES} times.`);
    process.exitCode = 1;
  }
}

/** By Zipf's law, the nth word is n times rarer than the first. `skip` leaves out the commonest. */
function word(random: () => number, skip: number): string {
  const rank = Math.floor((skip + 1) * (VOCABULARY / (skip + 1)) ** random()) - 1;
  const syllable = (digit: string) => "bdfgklmnpr"[Number(digit)] + "aou".charAt(Number(digit) % 3);
  return COMMONEST[rank] ?? String(rank).replace(/\d/g, syllable);
}

function seeded(): () => number {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** A search that finds nothing must not pass for a quick one. */
export async function time(search: () => unknown[] | Promise<unknown[]>): Promise<number> {
  const started = performance.now();
  if ((await search()).length === 0) throw new Error("A search found nothing.");
  return performance.now() - started;
}

function percentile(times: number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length * share)] ?? Number.NaN;
}
