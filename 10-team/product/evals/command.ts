// `pnpm evals`: prepares the runs, prints each as it ends, and concludes.

import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { money } from "../src/base/usage/wording.ts";
import { columns } from "../src/lib/columns.ts";
import { describeError, INTERRUPTED } from "../src/lib/errors.ts";
import { count, excerpt, printable } from "../src/lib/text.ts";
import { conclude, EXIT, type Print } from "./conclude.ts";
import { chooseTasks, findTasks } from "./find-tasks.ts";
import { type Process, parseFlags } from "./flags.ts";
import { type Prepared, prepare } from "./prepare.ts";
import { resultLines } from "./report.ts";
import type { Result } from "./run-task.ts";
import type { Progress, RunPlan } from "./runner.ts";
import { removeFolder } from "./throw-away.ts";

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

function openingLine({ plan, measured }: Prepared): string {
  const { tasks, repeat, maxUsd, maxTokens, origin } = plan;
  return [
    `${measured.agent} of ${origin.workspace}, on ${measured.model}. Shell: ${measured.shell}.`,
    `${count(tasks.length, "task")}, ${count(repeat, "run")} of each. ` +
      `It stops at ${money(maxUsd)}, or ${count(maxTokens, "token")} of a model with no price.`,
  ].join("\n");
}
