// What lasting notes and the search by meaning cost among many notes. The vectors are generated, so
// this says nothing about how well any model ranks.
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bench, report } from "./measure.ts";
import { load } from "./product.ts";

const FILES = 500;
const DIMENSIONS = 1536;
const SUBJECTS = 200;
const QUERIES = 20;
const TOP = 20;
const BUDGET = 12_000;

export async function notes(bench: Bench, size = 100_000): Promise<void> {
  const memory = (path: string) => load(`src/features/memory/${path}.ts`);
  const { openIndex } = await memory("search/index");
  const { corpusOf } = await memory("search/corpus");
  const { lastingNotes } = await memory("given/choose");
  const { vectorsOf } = await memory("embeddings/vectors");

  const folder = join(bench.scratch, "notes");
  writeNotes(folder, size);
  const file = `${folder}.db`;
  const index = openIndex({ folder, file, now: () => new Date(), warn: console.error });
  console.log(
    `${size.toLocaleString("en")} lasting notes, with vectors of ${DIMENSIONS} dimensions`,
  );
  report("first build", await time(() => index.use(() => {})));
  const choose = () => index.use((open: unknown) => lastingNotes(corpusOf(open), BUDGET, []));
  report("choosing the notes to give, median", await median(choose));

  const vectors = <Result>(work: (stored: ReturnType<typeof vectorsOf>) => Result) =>
    index.use((open: unknown) => work(vectorsOf(open, "generated")));
  let [storing, below] = [0, Number.MAX_SAFE_INTEGER];
  for (let isDone = false; !isDone; ) {
    let batch: { id: number; hash: number; text: string }[] = [];
    storing += await time(async () => {
      batch = await vectors((stored) => stored.missing(32, below));
    });
    const made = batch.map(({ hash, text }) => ({ hash, vector: vectorOf(numberIn(text)) }));
    storing += await time(() => vectors((stored) => stored.save(made)));
    below = batch.at(-1)?.id ?? below;
    isDone = batch.length === 0;
  }
  report(
    "storing the vectors",
    storing,
    `${(statSync(file).size / 2 ** 20).toFixed(0)} MiB on disk`,
  );

  const search = (query: number[]): Promise<{ text: string }[]> =>
    index.search("", TOP, (open: unknown, most: number) =>
      vectorsOf(open, "generated").nearest(query, most),
    );
  const query = vectorOf(size);
  const before = process.memoryUsage.rss();
  const first = await time(() => search(query));
  const grown = (process.memoryUsage.rss() - before) / 2 ** 20;
  report("the first search by meaning", first, `${grown.toFixed(0)} MiB more memory`);
  report("a search by meaning, median", await median(() => search(query)));

  const found = (await search(query)).map(({ text }) => numberIn(text));
  const agreed = exactlyNearest(query, size).filter((number) => found.includes(number));
  console.log(`  It found ${agreed.length} of the ${TOP} that an exact search does.`);
  writeFileSync(join(folder, "topics", "0.md"), "");
  report("catching up after an edit", await time(() => vectors((stored) => stored.missing(32))));
  index.close();
}

function writeNotes(folder: string, size: number): void {
  mkdirSync(join(folder, "topics"), { recursive: true });
  const all = Array.from({ length: size }, (_, number) => number);
  for (const [file, numbers] of Map.groupBy(all, (number) => number % FILES)) {
    const bullets = numbers.map((number) => `- Jar ${number} was salted with dill and garlic.\n`);
    writeFileSync(join(folder, "topics", `${file}.md`), bullets.join(""));
  }
}

const numberIn = (text: string) => Number(/\d+/.exec(text)?.[0]);

function noise(seed: number): number[] {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  const values: number[] = [];
  while (values.length < DIMENSIONS) {
    // Marsaglia's xorshift.
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    values.push(state / 2 ** 31);
  }
  return values;
}

const subjects = new Map<number, number[]>();

/** A note's vector is its subject's, plus as much again of its own. */
function vectorOf(number: number): number[] {
  const subject = subjects.get(number % SUBJECTS) ?? noise(-2 - (number % SUBJECTS));
  subjects.set(number % SUBJECTS, subject);
  return noise(number).map((value, at) => value + (subject[at] ?? 0));
}

function exactlyNearest(query: number[], size: number): number[] {
  const dot = (a: number[], b: number[]) =>
    a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
  const scored = Array.from({ length: size }, (_, number) => {
    const vector = vectorOf(number);
    return { number, score: dot(query, vector) / Math.sqrt(dot(vector, vector)) };
  });
  return scored
    .sort((a, b) => b.score - a.score)
    .slice(0, TOP)
    .map(({ number }) => number);
}

async function time(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function median(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < QUERIES) times.push(await time(work));
  return times.sort((a, b) => a - b)[QUERIES / 2] ?? Number.NaN;
}
