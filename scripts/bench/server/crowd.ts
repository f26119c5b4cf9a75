// Many conversations at once, each waiting a second for the model, beside a bare relay and a
// relay that stores its messages.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startFakeModel } from "../fake-model.ts";
import type { Bench } from "../measure.ts";
import { LAUNCHER } from "../product.ts";
import {
  agentFile,
  environment,
  numbers,
  type Server,
  show,
  startBrine,
  startProcess,
  workspaceWith,
} from "./running.ts";

const TURNS = 5;
const STANDARD = 1000;
const CONCURRENCY = 500;

type Run = Awaited<ReturnType<typeof converse>>;

export async function crowd(bench: Bench, size = STANDARD): Promise<void> {
  using cleanup = new DisposableStack();
  const model = cleanup.adopt(await startFakeModel({ delay: 1000 }), (model) => model.stop());

  /** With a folder, the relay stores its messages there. */
  async function relay(folder?: string): Promise<Run> {
    const file = join(import.meta.dirname, "relay.ts");
    const args = folder ? [LAUNCHER, folder] : [LAUNCHER];
    await using server = await startProcess(file, args, environment(bench, model.url));
    const run = await converse(server, size);
    if (folder) checkHistory(folder, size);
    return run;
  }

  async function brine(): Promise<Run> {
    const workspace = workspaceWith(bench, agentFile(CONCURRENCY));
    await using server = await startBrine(bench, workspace, model.url);
    const run = await converse(server, size);
    checkHistory(join(workspace, ".history"), size);
    return run;
  }

  console.log(`${size} conversations of ${TURNS} turns, with max_concurrency ${CONCURRENCY}`);
  // The relay has no cap on its calls, so in a much larger crowd it runs out of sockets.
  if (size > STANDARD) {
    const { rate, cpu, peak } = await brine();
    show("Brine, turns a second", `${rate.toFixed(0)}, at ${cpu.toFixed(1)} ms of CPU each`);
    show("Brine's peak memory", `${peak.toFixed(0)} MiB`);
    return show("Lost or out of order", "none", "none", true);
  }

  const [bare, storing, ours]: [Run[], Run[], Run[]] = [[], [], []];
  for (const _round of numbers(3)) {
    bare.push(await relay());
    storing.push(await relay(workspaceWith(bench)));
    ours.push(await brine());
  }

  for (const [name, runs] of Object.entries({
    Relay: bare,
    "Storing relay": storing,
    Brine: ours,
  })) {
    const cpu = `${median(runs, "cpu").toFixed(1)} ms of CPU each`;
    show(`${name}, turns a second`, `${median(runs, "rate").toFixed(0)}, at ${cpu}`);
  }
  const ratio = median(ours, "rate") / median(bare, "rate");
  const peak = Math.max(...ours.map((run) => run.peak));
  const target = (text: string) => (size === STANDARD ? text : undefined);
  show("Brine's rate", `${ratio.toFixed(2)} × the relay's`, target("≥ 0.4"), ratio >= 0.4);
  const ofStoring = median(ours, "rate") / median(storing, "rate");
  show("Brine's rate", `${ofStoring.toFixed(2)} × the storing relay's`);
  show("The relay's peak memory", `${median(bare, "peak").toFixed(0)} MiB`);
  show("Brine's peak memory", `${peak.toFixed(0)} MiB`, target("≤ 400 MiB"), peak <= 400);
  show("Lost or out of order", "none", "none", true);
}

async function converse(server: Server, size: number) {
  const before = await server.usage();
  const started = performance.now();
  await Promise.all(
    numbers(size).map(async (person) => {
      for (const turn of numbers(TURNS)) await server.chat(`p${person}`, wordsOf(person, turn));
    }),
  );
  const seconds = (performance.now() - started) / 1000;
  const { cpu, peak } = await server.usage();
  return { rate: (size * TURNS) / seconds, cpu: (cpu - before.cpu) / (size * TURNS), peak };
}

function wordsOf(person: number, turn: number): string {
  return `Question ${turn} from person ${person}`;
}

/** Each conversation must be one stored session, with every message and reply once and in order. */
function checkHistory(folder: string, size: number): void {
  const files = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
  const stored = files.map((name) => {
    const log = readFileSync(join(folder, name), "utf8");
    // A recalled note may quote a question, so only a message's own text counts.
    return log.match(/(?<="text":")(pong: )?Question \d+ from person \d+/g)?.join();
  });
  const wanted = numbers(size).map((person) => {
    const said = numbers(TURNS).map((turn) => wordsOf(person, turn));
    return said.flatMap((words) => [words, `pong: ${words}`]).join();
  });
  const wrong = new Set(wanted).difference(new Set(stored)).size;
  if (wrong === 0 && files.length === size) return;
  throw new Error(`${wrong} conversations are stored wrongly, in ${files.length} sessions.`);
}

function median(runs: Run[], key: keyof Run): number {
  const sorted = runs.map((run) => run[key]).sort((first, second) => first - second);
  return sorted[Math.floor(sorted.length / 2)] ?? Number.NaN;
}
