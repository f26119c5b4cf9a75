// A server that answers turn after turn, in ever new conversations, must not grow.
import type { Bench } from "../measure.ts";
import { agentFile, numbers, show, startBrine, type Usage, workspaceWith } from "./running.ts";
import { scriptedModel } from "./scripted-model.ts";

const AT_ONCE = 50;
const TURNS_EACH = 5;
const SAMPLES = 10;
/** It keeps up to 1,000 sessions open, so it takes about this many turns to fill up. */
const WARM_UP = 5000;
const MOST_GROWTH = { live: 10, resident: 40 };

export async function soak(bench: Bench, turns = 20_000): Promise<void> {
  const calls = { reflections: 0, tools: 0 };
  using model = await scriptedModel(({ words, results, hasTools }) => {
    if (!hasTools) {
      calls.reflections++;
      return "[]";
    }
    if (results.some((result) => result.includes("cucumbers"))) calls.tools++;
    const reads = words.startsWith("Question 0 ") && results.length === 0;
    return reads ? { tool: "read", input: { path: "list.txt" } } : `pong: ${words}`;
  });
  const workspace = workspaceWith(bench, {
    ...agentFile(AT_ONCE),
    "files/list.txt": "cucumbers\n",
    "memories/topics/people.md": "- Every person asks a question.\n",
  });
  await using server = await startBrine(bench, workspace, model.url);

  let people = 0;
  async function talkUntil(total: number): Promise<void> {
    while (people * TURNS_EACH < total) {
      const person = people++;
      for (const turn of numbers(TURNS_EACH)) {
        await server.chat(`p${person}`, `Question ${turn} from person ${person}`);
      }
    }
  }

  console.log(`${turns} turns, ${AT_ONCE} at once; memory after a full collection`);
  const started = performance.now();
  const samples: Usage[] = [];
  for (const sample of numbers(SAMPLES)) {
    await Promise.all(numbers(AT_ONCE).map(() => talkUntil(((sample + 1) * turns) / SAMPLES)));
    const usage = await server.usage(true);
    const done = people * TURNS_EACH;
    if (done >= Math.min(WARM_UP, turns / 2)) samples.push(usage);
    const time = `${((performance.now() - started) / 1000).toFixed(0)} s`;
    const memory = `${usage.live.toFixed(0)} live, ${usage.resident.toFixed(0)} resident`;
    show(`${done} turns, ${time}`, `${memory} (MiB)`);
  }
  if (calls.tools !== people || calls.reflections === 0) {
    throw new Error(`Of ${people} conversations: ${JSON.stringify(calls)}\n${server.output()}`);
  }

  show("CPU for a turn", `${((samples.at(-1)?.cpu ?? 0) / turns).toFixed(1)} ms`);
  for (const key of ["live", "resident"] as const) {
    const growth = (samples.at(-1)?.[key] ?? 0) - (samples[0]?.[key] ?? 0);
    const most = MOST_GROWTH[key];
    show(`Growth once warm, ${key}`, `${growth.toFixed(1)} MiB`, `≤ ${most} MiB`, growth <= most);
  }
}
