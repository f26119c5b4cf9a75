// Gives the installed Brine and Pi the same job, each in a home of its own, and takes what it cost.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import type { FakeModel } from "./fake-model.ts";
import { installedBrine, installedPi } from "./installed.ts";
import { brineLog, type Conversation, MODEL, piLog } from "./logs.ts";
import type { Bench } from "./measure.ts";

export interface Job {
  /** How many times the model has a file read before it answers. */
  rounds?: number;
  /** The session to resume. */
  history?: Pick<Conversation, "messages" | "kept">;
}

/** Milliseconds, and MiB at the peak. */
export type Cost = Record<"time" | "cpu" | "memory", number>;
export type Contender = () => Promise<Cost>;

const SESSION = "0b5e55ed-0000-4000-8000-000000000000";
const NOTES = "Keep the jar somewhere cool, and taste one every day.\n".repeat(10);

// On Linux, maxRSS would start from the size of the process that forked this one.
const REPORT_AT_EXIT = `process.on("exit", () => {
  const fs = require("node:fs");
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const status = process.platform === "linux" ? fs.readFileSync("/proc/self/status", "utf8") : "";
  const peak = status.match(/VmHWM:\\s*(\\d+)/)?.[1] ?? maxRSS;
  fs.writeSync(2, "cost " + (userCPUTime + systemCPUTime) / 1000 + " " + peak / 1024);
});`;

export function brine(bench: Bench, model: FakeModel, job: Job): Contender {
  const home = homeFor(bench);
  const workspace = join(home, "workspace");
  const config = { compaction: { enabled: mayCompact(job) }, limits: { model_calls: 1000 } };
  write(join(workspace, "config.user.yaml"), JSON.stringify(config));
  return contender(home, model, job, {
    args: [installedBrine(bench), "-w", workspace, "--cwd", join(home, "work"), "--model", MODEL],
    env: { ANTHROPIC_API_KEY: "sk-bench-0123456789", ANTHROPIC_BASE_URL: model.url },
    session: { file: join(workspace, ".history", `${SESSION}.jsonl`), logOf: brineLog },
  });
}

export function pi(bench: Bench, model: FakeModel, job: Job): Contender {
  const home = homeFor(bench);
  const providers = { anthropic: { baseUrl: model.url, apiKey: "sk-bench-0123456789" } };
  const settings = { compaction: { enabled: mayCompact(job) } };
  write(join(home, ".pi/agent/models.json"), JSON.stringify({ providers }));
  write(join(home, ".pi/agent/settings.json"), JSON.stringify(settings));
  return contender(home, model, job, {
    args: [installedPi(bench), "--model", `anthropic/${MODEL}`],
    env: { PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1" },
    session: { file: join(home, `${SESSION}.jsonl`), logOf: piLog },
  });
}

/** Each would summarise a long history in a way of its own, so both are made to send it whole. */
function mayCompact({ history }: Job): boolean {
  return !history || history.kept !== undefined;
}

function homeFor({ scratch }: Bench): string {
  const home = mkdtempSync(join(scratch, "home-"));
  write(join(home, "work/notes.txt"), NOTES);
  write(join(home, "report.cjs"), REPORT_AT_EXIT);
  return home;
}

interface Program {
  args: string[];
  env: Record<string, string>;
  session: { file: string; logOf(conversation: Conversation): string };
}

function contender(home: string, model: FakeModel, job: Job, program: Program): Contender {
  const { rounds = 0, history } = job;
  const { file, logOf } = program.session;
  const cwd = join(home, "work");
  const words = rounds > 0 ? `Read notes.txt ${rounds} times` : "How long do pickles keep?";
  const args = ["--require", join(home, "report.cjs"), ...program.args, "-p", words];
  if (history) args.push("--session", file);
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, ...program.env };
  const messages = (history?.kept ?? history?.messages ?? 0) + 2 * rounds + 1;

  return async () => {
    if (history) write(file, logOf({ id: SESSION, cwd, ...history }));
    const child = spawn(process.execPath, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
    const started = performance.now();
    const ending = once(child, "close");
    const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), ending]);
    const time = performance.now() - started;

    const seen = await model.seen();
    const isWhole = seen.requests === rounds + 1 && seen.messages >= messages;
    if (!output.includes(`pong: ${words}`) || !isWhole || seen.failures > 0) {
      const said = (output + errors).slice(-2000);
      throw new Error(`${args.join(" ")} did not do the job: ${JSON.stringify(seen)}\n${said}`);
    }
    const [, cpu, memory] = errors.match(/cost (\S+) (\S+)$/) ?? [];
    return { time, cpu: Number(cpu), memory: Number(memory) };
  };
}

function write(file: string, content: string): void {
  mkdirSync(dirname(file), { recursive: true });
  // Flushed, or a program that syncs the file would pay for this write too.
  writeFileSync(file, content, { flush: true });
}
