// Runs one shell command. Keeps the end of its output, and kills its process group when it ends.
import { lastPart, type OutputLimits } from "../../lib/clip.ts";
import type { Env } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";
import { killGroup, spawnGroup } from "../../lib/process-group.ts";
import { count } from "../../lib/text.ts";

/** How long to read on after the shell exits, in case a detached child still holds its pipe. */
const GRACE_MS = 200;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface Running {
  /** Resolves to whether the command succeeded. Never rejects. */
  ended: Promise<boolean>;
  /** The output so far, and the command's status. */
  report(): string;
  kill(why: string): void;
}

interface Options {
  cwd: string;
  env: Env;
  seconds: number;
  limits: OutputLimits;
  signal?: AbortSignal;
  /** A program, and its arguments, to start the shell through. */
  launcher?: string[];
  /** Gets each piece of output as it arrives. */
  onOutput?(text: string): void;
}

export function startCommand(command: string, options: Options): Running {
  const { seconds, limits, signal } = options;
  signal?.throwIfAborted();
  const child = spawnGroup([...(options.launcher ?? []), "bash", "-c", command], options);
  let output = "";
  let total = 0;
  let outcome: string | undefined;

  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => {
      total += text.length;
      output = (output + text).slice(-limits.output_bytes);
      options.onOutput?.(text);
    });
  }

  function kill(why: string): void {
    if (outcome !== undefined) return;
    outcome = why;
    killGroup(child);
  }
  const interrupt = () => kill("Stopped by the user");
  const timeOut = () => kill(`Timed out after ${seconds} s. Set a longer timeout, or background`);
  signal?.addEventListener("abort", interrupt);
  let timer = setTimeout(timeOut, Math.min(seconds * 1000, LONGEST_TIMER_MS));

  child.on("error", (error) => kill(`Could not start in ${options.cwd}: ${describeError(error)}`));
  child.on("exit", (code, killer) => {
    kill(code === null ? `Killed by ${killer}` : `Exit code ${code}`);
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const stream of child.stdio) stream?.destroy();
    }, GRACE_MS);
  });
  const ended = new Promise<boolean>((resolve) => {
    child.on("close", (code) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", interrupt);
      resolve(code === 0);
    });
  });

  function report(): string {
    const shown = lastPart(output, limits);
    const missing = count(total - shown.length, "character");
    const cut = `[The first ${missing} are cut. To see them, send the output to a file and read that.]`;
    const parts = [total > shown.length && cut, shown.trimEnd(), `[${outcome ?? "Still running"}]`];
    return parts.filter(Boolean).join("\n");
  }

  return { ended, report, kill };
}

export function shellEnvironment(env: Env, cwd: string): Env {
  // Drop the variables of the package manager that started Brine. They would mislead another one.
  const fromScript = /^(npm_|pnpm_(?!home)|INIT_CWD$)/i;
  const own = Object.entries(env).filter(([name]) => !(env.INIT_CWD && fromScript.test(name)));
  return { ...Object.fromEntries(own), PWD: cwd, PAGER: "cat", GIT_TERMINAL_PROMPT: "0" };
}
