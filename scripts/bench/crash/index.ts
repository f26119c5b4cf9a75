// Kills real servers under load, again and again, and then checks that nothing was lost or repeated.
import { hash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Bench } from "../measure.ts";
import { load } from "../product.ts";
import { audit, type Evidence, type Said } from "./audit.ts";
import { CHATS, type Deployment, deploy } from "./deployment.ts";

const KINDS = ["chat", "chat", "ask", "team", "cron"];
const LONGEST_LIFE_MS = 1000;
/** The share of kills that do not wait for the server to be ready. */
const EARLY = 0.1;
/** Of one process. The server sets a message aside that has lived through more than ten kills. */
const MOST_KILLS_WAITING = 4;
/** What has not come after so long a silence counts as lost. */
const PATIENCE_MS = 45_000;

export async function crash(bench: Bench, kills = 200, seed = 1): Promise<void> {
  const { hasPostgres, startCluster } = await load("src/features/postgres/test/cluster.ts");

  async function measure(name: string, roles: (string | undefined)[], url?: string) {
    await using servers = await deploy(join(bench.scratch, `crash-${name}`), url);
    const began = performance.now();
    const evidence = await torment(servers, roles, kills, seed);
    evidence.unreadable = await unreadableIn(servers);
    const seconds = Math.round((performance.now() - began) / 1000);
    print(`${name}: ${kills} kills, seed ${seed}, ${seconds} s`, evidence);
  }
  async function onPostgres(): Promise<void> {
    if (!hasPostgres()) return console.log("Postgres: not measured, as it is not installed.");
    const cluster = await startCluster({ durable: true });
    const roles = ["gateway", "worker", "worker"];
    await measure("Postgres", roles, await cluster.database()).finally(cluster.remove);
  }
  const ends = await Promise.allSettled([measure("SQLite", [undefined]), onPostgres()]);
  for (const end of ends) if (end.status === "rejected") throw end.reason;
}

/** The same seed and names always give the same number, from 0 up to 1. */
function chance(...names: (string | number)[]): number {
  return hash("sha256", names.join(" "), "buffer").readUInt32BE() / 2 ** 32;
}

async function torment(
  servers: Deployment,
  roles: (string | undefined)[],
  kills: number,
  seed: number,
): Promise<Evidence> {
  const { telegram, teammates } = servers;
  const messages: Said[] = [];
  const jobs: string[] = [];
  const labels: string[] = [];

  function addWork(number: number): string {
    const pick = (list: string[], what: string) =>
      list[Math.floor(chance(seed, what, number) * list.length)] ?? "";
    const [text, chat] = [`${pick(KINDS, "kind")}-${number}`, pick(CHATS, "chat")];
    if (text.startsWith("cron")) {
      const job = { at: new Date().toISOString(), deliver_to: { platform: "telegram", chat: "9" } };
      servers.write(`crons/job${number}/CRON.md`, `---\n${JSON.stringify(job)}\n---\n${text}`);
      jobs.push(text);
    } else {
      telegram.say(chat, text);
      messages.push({ chat, text });
    }
    return text;
  }

  async function untilAnswered(wanted: string[]): Promise<void> {
    const isAnswered = (label: string) =>
      telegram.replies.some(({ text }) => text.split(" ").includes(`done:${label}`));
    const end = performance.now() + PATIENCE_MS;
    while (!wanted.every(isAnswered) && performance.now() < end) await setTimeout(100);
  }

  // Each process is killed on a schedule of its own, so several may be down at once.
  async function keepKilling(role: string | undefined, place: number): Promise<void> {
    let server = servers.start(role);
    await server.ready();
    const marks: number[] = [];
    for (let kill = place; kill < kills; kill += roles.length) {
      if (chance(seed, "early", kill) >= EARLY) await server.ready();
      // On a busy machine, short lives would otherwise get nothing done.
      marks.push(labels.length);
      if (marks.length > MOST_KILLS_WAITING)
        await untilAnswered(labels.slice(marks.shift(), marks[0]));
      const life = chance(seed, "life", kill) * LONGEST_LIFE_MS;
      for (const number of [2 * kill, 2 * kill + 1]) {
        labels.push(addWork(number));
        await setTimeout(life / 2);
      }
      await server.kill();
      server = servers.start(role);
      if ((kill + 1) % 50 === 0) console.error(`${basename(servers.workspace)}: kill ${kill + 1}`);
    }
    await server.ready();
  }
  await Promise.all(roles.map(keepKilling));

  const { replies, approved } = telegram;
  function evidence(): Evidence {
    const ran = readFileSync(join(servers.workspace, "files/ran"), "utf8").match(/\S+/g) ?? [];
    return { messages, replies, jobs, teammates, approved, ran, unreadable: [] };
  }
  // Even when all is in, a call that is about to be repeated must have the time to show.
  for (let heard = 0, silence = 0; silence < PATIENCE_MS; silence += 1000) {
    if (replies.length > heard) [heard, silence] = [replies.length, 0];
    if (silence >= 5000 && Object.values(audit(evidence())).flat().length === 0) break;
    await setTimeout(1000);
  }
  return evidence();
}

/** Reads every stored session with Brine's own reader. A damaged line counts too. */
async function unreadableIn({ workspace, url }: Deployment): Promise<string[]> {
  const problems: string[] = [];
  const folder = join(workspace, ".history");
  const { fileStore } = await load("src/base/sessions/file-store.ts");
  let store = fileStore(folder, (text: string) => problems.push(text));
  let ids = globSync("*.jsonl", { cwd: folder }).map((name) => basename(name, ".jsonl"));
  await using opened = new AsyncDisposableStack();
  if (url) {
    const { database } = await load("src/features/postgres/database.ts");
    const { postgresSessions } = await load("src/features/postgres/sessions.ts");
    const shared = database(url, "none");
    opened.defer(shared.close);
    store = postgresSessions(shared, store);
    const { rows } = await shared.query("SELECT id FROM brine.sessions");
    ids = rows.map(({ id }: { id: string }) => id);
  }
  for (const id of ids) await store.read(id).catch((error: Error) => problems.push(error.message));
  return ids.length > 0 ? problems : ["No session was stored."];
}

function print(title: string, evidence: Evidence): void {
  const { messages, jobs, approved, teammates, ran, replies } = evidence;
  const answers = replies.map(({ text }) => text).filter((text) => text.includes("done:"));
  console.log(title);
  console.log(
    `  ${messages.length} messages, ${jobs.length} jobs, ${approved.size} approvals, ` +
      `${teammates.size} teammates, ${ran.length} calls run`,
  );
  console.log(`  ${answers.length - new Set(answers).size} answers were delivered twice`);
  for (const [promise, cases] of Object.entries(audit(evidence))) {
    console.log(`  ${promise.padEnd(28)}${cases.length}  ${cases.slice(0, 5).join(" ")}`.trimEnd());
    if (cases.length > 0) process.exitCode = 1;
  }
}
