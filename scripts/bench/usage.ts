// Reports over a year of usage, and what a time zone adds to a start and to one reply.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFakeModel } from "./fake-model.ts";
import { type Bench, medians, report, timeNode } from "./measure.ts";
import { LAUNCHER } from "./product.ts";

const DAY = 24 * 60 * 60 * 1000;
const RANGES = Object.entries({ week: 7, month: 30, year: 365 });

export async function usage(bench: Bench, callsADay = 1000): Promise<void> {
  const workspace = workspaceWith(bench, "usage", "timezone: UTC");
  writeYear(join(workspace, ".state/usage"), callsADay);
  const jobs = RANGES.map(([range, days]) => () => {
    const args = [LAUNCHER, "-w", workspace, "usage", range];
    return timeNode({ args, expect: `for ${(days * callsADay).toLocaleString("en")} calls` });
  });
  const times = await medians(jobs, 3);
  console.log(`brine usage, at ${callsADay.toLocaleString("en")} calls a day`);
  for (const [index, [range]] of RANGES.entries()) report(range, times[index] ?? Number.NaN);

  await zoneCost(bench);
}

async function zoneCost(bench: Bench): Promise<void> {
  const model = await startFakeModel();
  const env = { ANTHROPIC_API_KEY: "key", ANTHROPIC_BASE_URL: model.url };
  const workspaces = [
    workspaceWith(bench, "no-zone", "theme: dark"),
    workspaceWith(bench, "zone", "timezone: Europe/Berlin"),
  ];
  try {
    for (const [title, words, expect] of [
      ["A start", ["-p", "/name"], "no name"],
      ["One reply", ["-p", "hello"], "pong: hello"],
    ] as const) {
      const jobs = workspaces.map((workspace) => () => {
        return timeNode({ args: [LAUNCHER, "-w", workspace, ...words], env, expect });
      });
      const [without = 0, withZone = 0] = await medians(jobs, 15);
      console.log(title);
      report("With no zone", without);
      report("With a zone", withZone);
    }
  } finally {
    model.stop();
  }
}

function workspaceWith({ scratch }: Bench, name: string, config: string): string {
  const workspace = join(scratch, name);
  mkdirSync(workspace);
  writeFileSync(join(workspace, "config.user.yaml"), `${config}\n`);
  return workspace;
}

function writeYear(folder: string, callsADay: number): void {
  mkdirSync(folder, { recursive: true });
  const today = Math.floor(Date.now() / DAY) * DAY;
  const used = { input: 900, output: 250, cacheRead: 24_000, cacheWrite: 700, usd: 0.00845 };
  for (let day = today - 364 * DAY; day <= today; day += DAY) {
    const session = crypto.randomUUID();
    const lines = Array.from({ length: callsADay }, (_, index) => {
      const time = new Date(day + (index * DAY) / callsADay).toISOString();
      const job = index % 3 === 0 ? { account: "jobs", job: `job-${index % 20}` } : {};
      const about = { session, person: `telegram:${index % 5}`, ...job, model: `m-${index % 4}` };
      return `\n${JSON.stringify({ version: 1, time, ...about, ...used })}\n`;
    });
    writeFileSync(
      join(folder, `${new Date(day).toISOString().slice(0, 10)}.jsonl`),
      lines.join(""),
    );
  }
}
