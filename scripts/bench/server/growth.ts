// What a turn costs in a workspace that has ten times as much of one thing.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bench, medians } from "../measure.ts";
import { numbers, type Server, show, startBrine, workspaceWith } from "./running.ts";
import { scriptedModel } from "./scripted-model.ts";

const USUAL = { agents: 10, skills: 20, jobs: 20, sessions: 1000 };
const TURNS = 10;
const MOST_RATIO = 2;

export async function growth(bench: Bench): Promise<void> {
  using model = await scriptedModel(({ words, hasTools }) => (hasTools ? `pong: ${words}` : "[]"));
  await using servers = new AsyncDisposableStack();

  async function start(sizes: typeof USUAL): Promise<Server> {
    const workspace = workspaceWith(bench, filesFor(sizes));
    const server = servers.use(await startBrine(bench, workspace, model.url));
    await server.chat("first", "Hello");
    copySession(join(workspace, ".history"), sizes.sessions);
    if (server.output().includes("Warning")) throw new Error(server.output());
    return server;
  }

  const kinds = Object.entries(USUAL);
  const all = [await start(USUAL)];
  for (const [kind, size] of kinds) all.push(await start({ ...USUAL, [kind]: size * 10 }));
  const [usual = 0, ...larger] = await medians(
    all.map((server) => () => cpuOfTurn(server)),
    9,
  );

  console.log("CPU for one turn, in conversations of five turns");
  console.log(`  With ${kinds.map(([kind, size]) => `${size} ${kind}`).join(", ")}`);
  show("As it is", `${usual.toFixed(1)} ms`);
  for (const [index, [kind, size]] of kinds.entries()) {
    const ratio = (larger[index] ?? 0) / usual;
    const figure = `${larger[index]?.toFixed(1)} ms, ${ratio.toFixed(2)} ×`;
    show(`With ${size * 10} ${kind}`, figure, `≤ ${MOST_RATIO} ×`, ratio <= MOST_RATIO);
  }
}

async function cpuOfTurn(server: Server): Promise<number> {
  const before = await server.usage();
  const batch = crypto.randomUUID();
  for (const turn of numbers(TURNS)) {
    await server.chat(`${batch}-${Math.floor(turn / 5)}`, `Question ${turn}`);
  }
  return ((await server.usage()).cpu - before.cpu) / TURNS;
}

function filesFor({ agents, skills, jobs }: typeof USUAL): Record<string, string> {
  const many = (count: number, folder: string, file: string, keys: string) =>
    numbers(count).map((index) => [`${folder}/n${index}/${file}`, `---\n${keys}\n---\nReport.\n`]);
  return Object.fromEntries([
    ...many(agents, "agents", "AGENT.md", "description: Looks after one thing."),
    ...many(skills, "skills", "SKILL.md", "description: Use when that one thing is asked for."),
    ...many(jobs, "crons", "CRON.md", "schedule: 0 9 29 2 *"),
  ]);
}

function copySession(folder: string, count: number): void {
  const name = readdirSync(folder).find((name) => name.endsWith(".jsonl")) ?? "";
  const log = readFileSync(join(folder, name), "utf8");
  for (const _copy of numbers(count)) {
    const id = crypto.randomUUID();
    writeFileSync(join(folder, `${id}.jsonl`), log.replace(name.replace(".jsonl", ""), id));
  }
}
