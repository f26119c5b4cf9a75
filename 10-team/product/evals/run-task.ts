// Runs one task once: sends its messages, checks what came of them, and keeps the transcript of a
// run that does not pass.

import { join } from "node:path";
import { describeError } from "../src/lib/errors.ts";
import { count, fenced } from "../src/lib/text.ts";
import { changedPaths, readFiles, writeFiles } from "./files.ts";
import type { NamedTask } from "./find-tasks.ts";
import { readHistory, transcriptOf, whatHappened } from "./history.ts";
import type { Spent } from "./spending.ts";
import type { Subject } from "./subject.ts";
import type { Files } from "./task.ts";
import { openThrowAway, type ThrowAway } from "./throw-away.ts";
import { type Budget, type Obstacle, watchCalls } from "./watch-calls.ts";

export interface Result extends Spent, Partial<Obstacle> {
  task: string;
  /** "unscored" means that something other than the agent kept it from passing or failing. */
  status: "passed" | "failed" | "unscored";
  /** The path of a Markdown file. */
  transcript?: string;
}

export interface Setting {
  subject: Subject;
  budget: Budget;
  /** Where transcripts go. */
  resultsFolder: string;
  timeoutSeconds: number;
  interrupt: AbortSignal;
}

export async function runTask(task: NamedTask, number: number, setting: Setting): Promise<Result> {
  const { subject, budget, resultsFolder, timeoutSeconds, interrupt } = setting;
  const calls = watchCalls(budget, subject.practice);
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  const signal = AbortSignal.any([interrupt, timeout]);

  function obstacle(): Obstacle | undefined {
    if (interrupt.aborted) return { reason: "It was interrupted." };
    const tooLong = `It took over ${count(timeoutSeconds, "second")}. Raise --timeout.`;
    return calls.obstacle() ?? (timeout.aborted ? { reason: tooLong } : undefined);
  }

  async function attempt(): Promise<Omit<Result, "task" | keyof Spent>> {
    await using place = await openThrowAway(subject, task, calls.watcher);
    const stop = () => void place.session.abort();
    signal.addEventListener("abort", stop);
    using _listening = { [Symbol.dispose]: () => signal.removeEventListener("abort", stop) };
    if (typeof task.shell === "string") await place.shell(task.shell);

    const play = playing(task, place, obstacle);
    const failure = await play.converseAndCheck().then(() => undefined, failureText);
    const blocked = obstacle();
    if (!blocked && failure === undefined) return { status: "passed" };
    const status = blocked ? "unscored" : "failed";
    const verdict = blocked ?? { reason: failure ?? "" };
    if (interrupt.aborted) return { status, ...verdict };

    const name = `${task.name}-${number}.md`;
    const heading = [`# ${task.name}, run ${number}: ${status}`, fenced(verdict.reason)];
    writeFiles(resultsFolder, {
      [name]: `${[...heading, ...(await play.record())].join("\n\n")}\n`,
    });
    return { status, ...verdict, transcript: join(resultsFolder, name) };
  }

  const outcome = await attempt().catch((error) => {
    return { status: "unscored", reason: `It could not run. ${describeError(error)}` } as const;
  });
  return { task: task.name, ...outcome, ...calls.spent() };
}

function playing(task: NamedTask, place: ThrowAway, obstacle: () => Obstacle | undefined) {
  const { session, workspace, cwd, site } = place;
  const before = readFiles(cwd);
  /** `/clear` starts another. */
  const leadSessions = new Set([session.sessionId]);
  const history = () => readHistory(session.sessionManager.getSessionDir(), [...leadSessions]);

  async function converseAndCheck(): Promise<void> {
    for (const message of task.messages) {
      if (obstacle()) return;
      await session.prompt(site.fillIn(message), { waitForHelpers: true });
      leadSessions.add(session.sessionId);
      const last = session.messages.at(-1);
      if (last?.role === "assistant" && last.errorMessage) throw new Error(last.errorMessage);
    }
    if (obstacle()) return;
    const files = readFiles(cwd);
    await task.check({
      answer: session.getLastAssistantText() ?? "",
      files,
      changed: changedPaths(before, files),
      workspace: (folder) => readFiles(join(workspace, folder)),
      ...whatHappened(await history()),
      visits: site.visits,
      shell: task.shell
        ? place.shell
        : () => Promise.reject(new Error("Give the task `shell: true`.")),
    });
  }

  async function record(): Promise<string[]> {
    const warnings = place.warnings.join("\n");
    return [
      ...transcriptOf(await history()),
      ...changesText(before, readFiles(cwd)),
      ...(warnings ? ["## On stderr", fenced(warnings)] : []),
    ];
  }

  return { converseAndCheck, record };
}

function changesText(before: Files, after: Files): string[] {
  return changedPaths(before, after).flatMap((path) => {
    const text = after[path];
    return text === undefined ? `## ${path} was removed` : [`## ${path}, at the end`, fenced(text)];
  });
}

function failureText(error: unknown): string {
  return describeError(error).replace(/ \/\/ Object\.is equality$/, "");
}
