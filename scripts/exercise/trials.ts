// Runs stages on versions of a step's source. One vitest worker runs them all, so libraries load once.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { StepsError } from "../steps/errors.ts";
import { readText, temporaryFolder } from "../steps/files.ts";
import { NOT_WRITTEN } from "./blanks.ts";
import { functionsOf, type Source } from "./definition.ts";
import type { Stage } from "./format.ts";
import type { Entry, Failure, Plan } from "./worker/journal.ts";
import { linkLibraries, writeSource } from "./working-copy.ts";

const VITEST = join(import.meta.dirname, "../../node_modules/vitest/vitest.mjs");
const WORKER = join(import.meta.dirname, "worker");
const SUPPORT = ["default_workspace", "exercise", "test/support"];
const CONSOLE = /(?<![\w.$"'`])console(?=\.(log|error|warn|info|debug|dir|table|trace)\b)/g;
const NEW_NOT_WRITTEN = new RegExp(`new Error(?=\\(\\s*["']${NOT_WRITTEN}: )`, "g");

export interface Trial {
  /** The step's folder. */
  step: string;
  stages: Stage[];
  source: Source;
  solution: Source;
  /** The indexes of the stages to run. The first test that fails ends the trial. */
  run: number[];
}

export interface Outcome {
  /** Of all the stages, whether or not they ran. */
  tests: { stage: string; name: string; passed: boolean }[];
  /** Has no `test` if the code did not load. */
  failure?: Failure & { test?: Outcome["tests"][number] };
  logs: { test?: Outcome["tests"][number]; text: string }[];
}

/** A crash or an endless loop ends the run, and then only the trial that was running has an outcome. */
export async function runTrials(
  trials: Trial[],
  limitMs?: number,
): Promise<(Outcome | undefined)[]> {
  using temporary = temporaryFolder();
  const parent = realpathSync(temporary.path);
  const plan: Plan = {
    journal: join(parent, "journal.jsonl"),
    limitMs,
    trials: trials.map((trial, index) => ({
      folder: assemble(trial, join(parent, `trial-${index}`)),
      stages: trial.stages.flatMap(({ title }, at) => {
        if (!trial.run.includes(at)) return [];
        const due = functionsOf(trial.stages.slice(0, at + 1));
        return { title, due: due.map(({ file, name }) => `${name} in ${file}`) };
      }),
    })),
  };
  writeFileSync(join(parent, "plan.json"), JSON.stringify(plan));
  const complaint = await runVitest(parent, temporary.remove);

  const lines = readText(plan.journal)?.split("\n").slice(0, -1) ?? [];
  const entries = lines.map((line): Entry => JSON.parse(line));
  const last = entries.at(-1);
  if (!last) throw new StepsError(`The tests did not start. Run \`pnpm install\`.\n${complaint}`);
  if (last.type !== "done" && !(last.type === "fail" && last.failure.kind === "stuck")) {
    const message = /heap out of memory/.test(complaint)
      ? "The program ran out of memory. Look for a loop that never ends."
      : "The program crashed, and took the test's process with it.";
    entries.push({ ...last, type: "fail", failure: { kind: "crash", message } });
  }
  const lastTrial = last.type === "done" ? undefined : last.trial;
  return trials.map((_, index) => {
    const outcome = outcomeOf(entries.filter(({ trial }) => trial === index));
    return lastTrial === undefined || index === lastTrial ? outcome : undefined;
  });
}

/** Lays the source out as a step, with only what the tests need. */
function assemble({ step, source, solution }: Trial, folder: string): string {
  const files = Object.entries(source).map(([path, code]) => [
    path,
    withProbe(code, solution[path]),
  ]);
  writeSource(folder, Object.fromEntries(files));
  for (const path of SUPPORT.filter((path) => existsSync(join(step, path)))) {
    cpSync(join(step, path), join(folder, path), { recursive: true });
  }
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }\n');
  linkLibraries(step, folder);
  return folder;
}

/** Makes empty functions, and console calls that the solution does not have, report to the worker. */
function withProbe(code: string, solution = ""): string {
  if (code === solution) return code;
  const given = new Set(solution.split("\n"));
  const probed = code
    .split("\n")
    .map((line) => (given.has(line) ? line : line.replace(CONSOLE, "probe__.console")))
    .join("\n")
    .replace(NEW_NOT_WRITTEN, "new probe__.NotWritten");
  // Imports are hoisted, so this one can go last, where it moves no line.
  return `${probed}\nimport * as probe__ from "${pathToFileURL(join(WORKER, "probe.ts"))}";\n`;
}

/** Returns what it wrote to stderr. The results are in the journal. */
async function runVitest(parent: string, cleanUp: () => void): Promise<string> {
  // The learner's keys and settings must not change a result.
  const { PATH, HOME, LANG, SystemRoot, NODE_COMPILE_CACHE } = process.env;
  const env = { PATH, HOME, LANG, SystemRoot, NODE_COMPILE_CACHE, TMPDIR: parent, NO_COLOR: "1" };
  const child = spawn(process.execPath, [VITEST, "run", "--configLoader=native"], {
    cwd: WORKER,
    env: { ...env, BRINE_PLAN: join(parent, "plan.json") },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const abandon = () => {
    child.kill("SIGKILL");
    cleanUp();
  };
  process.once("exit", abandon);
  const [complaint] = await Promise.all([text(child.stderr), once(child, "close")]);
  process.off("exit", abandon);
  return complaint;
}

function outcomeOf(entries: Entry[]): Outcome {
  const outcome: Outcome = { tests: [], logs: [] };
  for (const entry of entries) {
    const test = entry.test === undefined ? undefined : outcome.tests[entry.test];
    if (entry.type === "tests") outcome.tests = entry.tests.map((it) => ({ ...it, passed: false }));
    if (entry.type === "pass" && test) test.passed = true;
    if (entry.type === "fail") outcome.failure = { ...entry.failure, test };
    if (entry.type === "log") outcome.logs.push({ test, text: entry.text });
  }
  return outcome;
}
