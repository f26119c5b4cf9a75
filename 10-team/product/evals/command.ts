// `pnpm evals`: prepares the runs, has them made, and reports on them.

import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { money } from "../src/base/usage/wording.ts";
import { columns } from "../src/lib/columns.ts";
import { describeError, INTERRUPTED } from "../src/lib/errors.ts";
import { resolvePath } from "../src/lib/paths.ts";
import { count, excerpt, printable } from "../src/lib/text.ts";
import { compare, scoresOf } from "./compare.ts";
import { chooseTasks, findTasks, type NamedTask } from "./find-tasks.ts";
import { type Flags, type Process, parseFlags, productOptions } from "./flags.ts";
import { preflight } from "./preflight.ts";
import { comparisonLines, resultLines, table, totalLine } from "./report.ts";
import type { Result } from "./run-task.ts";
import type { Plan, Progress, RunPlan } from "./runner.ts";
import { openBaseline } from "./saving.ts";
import { readSubject } from "./subject.ts";
import { removeFolder } from "./throw-away.ts";

const EXIT = { ok: 0, regression: 1, notMeasured: 2 };

type Print = (text: string) => void;
type Prepared = Awaited<ReturnType<typeof prepare>>;

/** Returns the exit code. */
export async function evals(host: Process, runPlan: RunPlan, interrupt: AbortSignal) {
  const print: Print = (text) => host.stdout.write(`${printable(text)}\n`);
  const warn: Print = (text) => host.stderr.write(`${printable(text)}\n`);
  const flags = parseFlags(host);
  if (typeof flags === "string") return flags === "help" ? EXIT.ok : EXIT.notMeasured;

  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "brine-evals-")));
  const cleanUp = () => removeFolder(scratch);
  process.once("exit", cleanUp);
  try {
    const all = await findTasks();
    const chosen = chooseTasks(all, flags.words);
    if (flags.list) {
      print(columns(chosen.map(({ name, messages }) => [name, excerpt(messages[0] ?? "", 70)])));
      return EXIT.ok;
    }
    const prepared = await prepare(host, flags, { all, chosen, scratch }, warn);
    print(`${openingLine(prepared)}\n`);

    const results: Result[] = [];
    let stopped: string | undefined;
    function report(progress: Progress): void {
      if ("stopped" in progress) {
        stopped ??= progress.stopped;
      } else {
        results.push(progress.result);
        print(resultLines(progress.result));
      }
    }
    await runPlan(prepared.plan, report, interrupt);
    const code = conclude(prepared, results, stopped, print);
    return interrupt.aborted ? INTERRUPTED : code;
  } catch (error) {
    warn(describeError(error));
    return EXIT.notMeasured;
  } finally {
    process.off("exit", cleanUp);
    cleanUp();
  }
}

/** Finds every mistake that it can before anything is spent. */
async function prepare(
  host: Process,
  flags: Flags,
  { all, chosen, scratch }: { all: NamedTask[]; chosen: NamedTask[]; scratch: string },
  warn: Print,
) {
  const options = productOptions(host, flags);
  const { workspace, envFiles, typedIn } = options;
  const baseline = openBaseline(flags, typedIn);
  const { agent, model, practice, repeat, concurrency, maxUsd, maxTokens } = flags;
  const given = { ...readSubject(options, host.env, scratch, warn), agent, model, practice };
  const inWorkspace = (text: string) => text.replaceAll("<workspace>", workspace);
  const found = await preflight(given, flags.unsandboxed).catch((cause) => {
    throw new Error(inWorkspace(describeError(cause)), { cause });
  });
  for (const warning of found.warnings) warn(inWorkspace(warning));

  const skipped = chosen.filter(({ shell }) => shell && found.noShell).map(({ name }) => name);
  if (found.noShell) {
    warn(`The agent gets no shell. ${found.noShell}`);
    if (!flags.unsandboxed)
      warn("In a container or a machine that you can lose, use --unsandboxed.");
    if (skipped.length > 0) warn(`These need one, and are not run: ${skipped.join(", ")}.`);
  }
  const tasks = chosen.map(({ name }) => name).filter((name) => !skipped.includes(name));
  if (tasks.length === 0) throw new Error("There is no task to run.");

  const { subject } = found;
  const measured = { model: found.model, agent: found.agent, shell: subject.shell };
  const known = all.map(({ name }) => name);
  const notRun = known.filter((name) => !tasks.includes(name));
  if (flags.save) baseline.checkMaySave(measured, notRun);

  const usualResults = join(import.meta.dirname, "results");
  const results = flags.results ? resolvePath(typedIn, flags.results) : usualResults;
  const plan: Plan = {
    ...{ subject, tasks, repeat, concurrency, maxUsd, maxTokens },
    timeoutSeconds: flags.timeout,
    resultsFolder: join(results, new Date().toISOString().replaceAll(":", "-")),
    origin: { workspace, envFiles },
  };
  return { plan, flags, baseline, measured, chosen, known, skipped, notRun };
}

function openingLine({ plan, measured }: Prepared): string {
  const { tasks, repeat, maxUsd, maxTokens, origin } = plan;
  return [
    `${measured.agent} of ${origin.workspace}, on ${measured.model}. Shell: ${measured.shell}.`,
    `${count(tasks.length, "task")}, ${count(repeat, "run")} of each. ` +
      `It stops at ${money(maxUsd)}, or ${count(maxTokens, "token")} of a model with no price.`,
  ].join("\n");
}

function conclude(
  prepared: Prepared,
  results: Result[],
  stopped: string | undefined,
  print: Print,
) {
  const { plan, flags, baseline, measured, chosen, known, skipped, notRun } = prepared;
  const { saved, file } = baseline;
  const scores = scoresOf(chosen, results);
  const names = chosen.map(({ name }) => name);
  const comparison = compare(names, scores, saved);
  print(`\n${table(comparison.rows, saved !== undefined)}\n\n${totalLine(results)}`);
  if (saved) print(comparisonLines(comparison, saved, known).join("\n"));

  const planned = plan.tasks.length * plan.repeat;
  const missing = planned - results.filter(({ status }) => status !== "unscored").length;
  const isComplete = missing === 0 && stopped === undefined;
  if (!isComplete) {
    const why = stopped ?? results.findLast(({ status }) => status === "unscored")?.reason;
    print(`Incomplete, with no score for ${missing} of ${count(planned, "run")}. ${why ?? ""}`);
  }

  if (flags.save && isComplete) {
    baseline.save(measured, scores, notRun);
    print(`Saved as ${file}.`);
  } else if (flags.save) {
    print("Nothing is saved.");
  } else if (!saved && isComplete) {
    print("There is no saved run to compare with. Make one with --save.");
  }

  // A regression could hide in a task that has a saved score, but can no longer run or be compared.
  const lost = skipped.filter((name) => saved && Object.hasOwn(saved.tasks, name));
  if (lost.length > 0) print(`Saved, but not run for want of a shell: ${lost.join(", ")}.`);
  const comparedNothing = saved && !flags.save && comparison.compared === 0;
  if (comparedNothing && isComplete) print("Nothing could be compared. Save these with --save.");
  if (comparison.hasRegressed) return EXIT.regression;
  return isComplete && lost.length === 0 && !comparedNothing ? EXIT.ok : EXIT.notMeasured;
}
