// Runs a program such as git or npm, with no shell expansion and no password prompts.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import type { Env } from "./env.ts";
import { killGroup, spawnGroup } from "./process-group.ts";

const MOST_MINUTES = 10;
const KEPT_CHARACTERS = 64 * 1024;
const SHOWN_LINES = 8;
const NOT_FOUND = 127;
/** Inside a git hook, these variables would point every git command at the hook's repository. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR)$/;

export interface Running {
  env: Env;
  signal: AbortSignal;
}

/** Returns the end of the output. If the program fails, throws an error with the last lines. */
export async function runProgram(words: string[], cwd: string, how: Running): Promise<string> {
  const name = basename(words[0] ?? "");
  const signal = AbortSignal.any([how.signal, AbortSignal.timeout(MOST_MINUTES * 60_000)]);
  if (signal.aborted) throw new Error("It was stopped.");
  const kept = Object.entries(how.env).filter(([key]) => !REPOSITORY_VARIABLES.test(key));
  const env = { ...Object.fromEntries(kept), GIT_TERMINAL_PROMPT: "0" };
  const child = spawnGroup(withoutBatchFile(words, env), { cwd, env });

  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text) => {
      output = (output + text).slice(-KEPT_CHARACTERS);
    });
  }
  const kill = () => killGroup(child);
  signal.addEventListener("abort", kill);
  child.on("exit", kill);
  const [code] = await once(child, "close").finally(() => {
    signal.removeEventListener("abort", kill);
  });

  if (code === 0) return output.trim();
  if (how.signal.aborted) throw new Error("It was stopped.");
  if (signal.aborted) throw new Error(`${name} did not finish in ${MOST_MINUTES} minutes.`);
  if (code === NOT_FOUND) throw new Error(`${name} is not on PATH. Install it.`);
  // Drop stack frames, which would push the cause out of the lines that are shown.
  const lines = output.split("\n").filter((line) => !/^\s*$|^\s+at /.test(line));
  throw new Error(`${name} failed:\n${lines.slice(-SHOWN_LINES).join("\n")}`);
}

/** On Windows npm is a batch file, which only a shell can start. */
function withoutBatchFile(words: string[], env: Env): string[] {
  const [name = "", ...rest] = words;
  if (process.platform !== "win32" || !/^np[mx]$/.test(name)) return words;
  const script = (env.Path ?? env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "node_modules/npm/bin", `${name}-cli.js`))
    .find(existsSync);
  return script ? [process.execPath, script, ...rest] : words;
}
