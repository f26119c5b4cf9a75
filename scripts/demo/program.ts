// One run of a step's program, as a process with the probe loaded into it.
import { type ChildProcess, fork } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Report } from "./probe.ts";

export interface Launch {
  step: string;
  args: string[];
  /** The throw-away folder. */
  home: string;
  /** The files whose lines are traced, by their path in the step. */
  traced: string[];
  env: Record<string, string>;
}

export class Program {
  readonly isServer: boolean;
  /** Resolves, once the last report is in, to how it ended and what Node itself printed. */
  readonly closed: Promise<string>;
  readonly #child: ChildProcess;
  /** The process groups of the shell commands that are running. */
  readonly #commands = new Set<number>();

  constructor({ step, args, home, traced, env }: Launch, onReport: (report: Report) => void) {
    this.isServer = args[0] === "server";
    const urls = traced.map((path) => [path, pathToFileURL(join(step, path))]);
    this.#child = fork(join(step, "src/main.ts"), args, {
      cwd: home,
      execArgv: ["--import", import.meta.resolve("./probe.ts")],
      // Nothing else is inherited, so the program finds no key, workspace or .env of the learner's.
      env: {
        PATH: dirname(process.execPath) + delimiter + process.env.PATH,
        HOME: home,
        TZ: "UTC",
        NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
        DEMO_TRACED: JSON.stringify(Object.fromEntries(urls)),
        ...env,
      },
      stdio: ["pipe", "ignore", "pipe", "ipc"],
      detached: true, // Ctrl-C reaches only the demo, which then cleans up.
    });
    this.#child.on("message", (report: Report) => {
      if (report.type === "spawned") this.#commands.add(report.pid);
      if (report.type === "exited") this.#commands.delete(report.pid);
      onReport(report);
    });
    let crash = "";
    this.#child.stderr?.setEncoding("utf8").on("data", (text) => (crash += text));
    this.#child.stdin?.on("error", () => {}); // It has ended, which `closed` reports.
    this.closed = new Promise((resolve) => {
      this.#child.on("error", (error) => resolve(error.message));
      this.#child.on("close", (code, signal) =>
        resolve(`${signal ?? `exit code ${code}`}\n${crash}`),
      );
    });
  }

  type(line: string): void {
    this.#child.stdin?.write(`${line}\n`);
  }

  /** Ctrl-D for a chat, and Ctrl-C for a server. */
  stop(): void {
    if (this.isServer) this.interrupt();
    else this.#child.stdin?.end();
  }

  /** Unlike a kill, this lets the program end its own commands, and Node save its compile cache. */
  interrupt(): void {
    this.#child.kill("SIGINT");
  }

  kill(): void {
    this.#child.kill("SIGKILL");
    for (const group of this.#commands) {
      try {
        process.kill(-group, "SIGKILL");
      } catch {} // The group has already ended.
    }
    this.#commands.clear();
  }
}
