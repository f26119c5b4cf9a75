// What a long chat sends: the size of its prompt and tools, and how much a cache could serve.
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFakeModel } from "./fake-model.ts";
import { installedBrine } from "./installed.ts";
import type { Bench } from "./measure.ts";
import { atLeast, atMost } from "./targets.ts";

const TURNS = 100;
/** The API keeps no prefix of under 1,024 tokens, and looks back 20 blocks from a mark. */
const CACHE = { leastBytes: 4096, lookBack: 20 };

type Block = { cache_control?: object };

interface Request {
  tools?: Block[];
  system?: Block[];
  messages: { content: Block[] }[];
}

export async function prompt(bench: Bench): Promise<void> {
  const requests = await chat(bench);
  const turns = requests.filter(({ tools }) => tools);
  const reflections = requests.length - turns.length;
  const recalls = JSON.stringify(turns.at(-1)?.messages).split("<recalled").length - 1;
  if (turns.length !== TURNS || reflections === 0 || recalls < TURNS / 2) {
    throw new Error(`The chat had ${turns.length} turns, ${recalls} recalls, ${reflections} more.`);
  }

  const { system, tools } = turns[0] ?? {};
  const size = Buffer.byteLength(JSON.stringify([system, tools])) / 1000;
  console.log(`A chat of ${TURNS} turns, with ${recalls} recalls and ${reflections} reflections`);
  console.log(`  The first prompt, with ${tools?.length} tools: ${atMost(size, 16, "KB")}`);
  console.log(`  Readable from cache: ${atLeast(100 * cachedShare(requests), 95, "%")}`);
}

/** Each turn asks about another jar, of which memory holds a note. */
async function chat(bench: Bench): Promise<Request[]> {
  const home = join(bench.scratch, "prompt");
  const [workspace, record] = [join(home, "workspace"), join(home, "requests.jsonl")];
  const jars = Array.from({ length: TURNS }, (_, index) => `jar${index}`);
  const notes = jars.map((jar) => `- The cucumbers in ${jar} were salted with dill and garlic.\n`);
  mkdirSync(join(workspace, "memories/daily-notes"), { recursive: true });
  writeFileSync(join(workspace, "memories/daily-notes/2030-01-01.md"), notes.join(""));

  const launcher = installedBrine(bench);
  const model = await startFakeModel({ record });
  try {
    execFileSync(process.execPath, [launcher, "chat", "-w", workspace], {
      cwd: home,
      env: { HOME: home, ANTHROPIC_API_KEY: "sk-bench-0123456789", ANTHROPIC_BASE_URL: model.url },
      input: jars.map((jar) => `I would like to know what is in ${jar}.\n`).join(""),
    });
  } finally {
    model.stop();
  }
  const lines = readFileSync(record, "utf8").trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** By bytes, over every request, with a cache in which nothing expires. */
function cachedShare(requests: Request[]): number {
  const cache = new Set<string>();
  let sent = 0;
  let read = 0;
  for (const request of requests) {
    const prefixes = prefixesOf(request);
    const reachable = prefixes.flatMap(({ isMarked }, index) =>
      isMarked ? prefixes.slice(Math.max(0, index - CACHE.lookBack), index + 1) : [],
    );
    read += reachable.findLast(({ key }) => cache.has(key))?.bytes ?? 0;
    sent += prefixes.at(-1)?.bytes ?? 0;
    for (const { key, bytes, isMarked } of prefixes) {
      if (isMarked && bytes >= CACHE.leastBytes) cache.add(key);
    }
  }
  return read / sent;
}

/** For each block, all of the request up to its end. */
function prefixesOf({ tools = [], system = [], messages }: Request) {
  let key = "";
  let bytes = 0;
  const blocks = [...tools, ...system, ...messages.flatMap(({ content }) => content)];
  return blocks.map(({ cache_control, ...block }) => {
    const text = JSON.stringify(block);
    key = hash("sha256", key + text);
    bytes += Buffer.byteLength(text);
    return { key, bytes, isMarked: cache_control !== undefined };
  });
}
