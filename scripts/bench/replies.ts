// Whole runs of `-p`, against Pi's: one reply, a turn of many tool rounds, and a long session.
import { startFakeModel } from "./fake-model.ts";
import { type Bench, report } from "./measure.ts";
import { brine, type Cost, type Job, pi } from "./rivals.ts";
import { atMost } from "./targets.ts";

const OF_PI = "× Pi's";

export async function oneShot(bench: Bench): Promise<void> {
  const { ours, theirs } = await race(bench, "One reply", {}, 15);
  console.log(`  Time: ${atMost(ours.time / theirs.time, 0.5, OF_PI)}`);
  console.log(`  Memory: ${atMost(ours.memory / theirs.memory, 0.8, OF_PI)}`);
}

export async function rounds(bench: Bench): Promise<void> {
  const few = await race(bench, "50 tool rounds", { rounds: 50 }, 9);
  console.log(`  Time: ${atMost(few.ours.time / few.theirs.time, 0.6, OF_PI)}`);
  const many = await race(bench, "500 tool rounds", { rounds: 500 }, 3);
  // Each request holds all the rounds before it, so the job itself grows more than tenfold.
  const growth = (who: "ours" | "theirs") => (many[who].time / few[who].time).toFixed(1);
  console.log(`  Time: ${growth("ours")} × that of 50, and for Pi ${growth("theirs")} ×`);
}

export async function resume(bench: Bench): Promise<void> {
  const short = await race(bench, "Resume 10,000", { history: { messages: 10_000 } }, 9);
  console.log(`  Time: ${atMost(short.ours.time / short.theirs.time, 0.6, OF_PI)}`);
  const long = await race(bench, "Resume 100,000", { history: { messages: 100_000 } }, 3);
  console.log(`  Time: ${atMost(long.ours.time / short.ours.time, 12, "× that of 10,000")}`);

  const history = { messages: 100_000, kept: 40 };
  await race(bench, "Resume 100,000, of which all but 40 are summarised", { history }, 3);
  await race(bench, "The same, and 50 tool rounds", { history, rounds: 50 }, 3);
}

/** Runs the two in alternation. A first run of each, which warms its caches, is not counted. */
async function race(bench: Bench, title: string, job: Job, runs: number) {
  const model = await startFakeModel();
  try {
    const [runBrine, runPi] = [brine(bench, model, job), pi(bench, model, job)];
    const pairs: Record<"ours" | "theirs", Cost>[] = [];
    while (pairs.length <= runs) pairs.push({ ours: await runBrine(), theirs: await runPi() });
    const ours = medianOf(pairs.slice(1).map((pair) => pair.ours));
    const theirs = medianOf(pairs.slice(1).map((pair) => pair.theirs));

    console.log(title);
    report("Pi", theirs.time, describe(theirs));
    report("Brine", ours.time, describe(ours));
    return { ours, theirs };
  } finally {
    model.stop();
  }
}

function medianOf(costs: Cost[]): Cost {
  function middle(key: keyof Cost): number {
    const sorted = costs.map((cost) => cost[key]).sort((first, second) => first - second);
    return sorted[Math.floor(sorted.length / 2)] ?? Number.NaN;
  }
  return { time: middle("time"), cpu: middle("cpu"), memory: middle("memory") };
}

function describe({ cpu, memory }: Cost): string {
  return `${cpu.toFixed(0)} ms of CPU, ${memory.toFixed(0)} MiB`;
}
