// Runs one task once: sends its messages, checks what came of them, and keeps the transcript of a
// run that does not pass.

import { once } from "node:events";
import { join } from "node:path";
import { describeError } from "../src/lib/errors.ts";
import { redact, secretsIn } from "../src/lib/secrets.ts";
import { count } from "../src/lib/text.ts";
import { changedPaths, readFiles, writeFiles } from "./files.ts";
import type { NamedTask } from "./find-tasks.ts";
import { readHistory, whatHappened } from "./history.ts";
import type { Spent } from "./spending.ts";
import type { Subject } from "./subject.ts";
import { openThrowAway, type ThrowAway } from "./throw-away.ts";
import { type Recording, transcriptOf } from "./transcript.ts";
import { type Budget, type Obstacle, watchCalls } from "./watch-calls.ts";

export interface Result extends Spent, Partial<Obstacle> {
  task: string;
  /** "unscored" means that something other than the agent kept it from passing or failing. */
  status: "passed" | "failed" | "unscored";
  /** The path of a Markdown file. */
  transcript?: string;
}

export interface RunOptions {
  subject: Subject;
  budget: Budget;
  /** Where transcripts go. */
  resultsFolder: string;
  timeoutSeconds: number;
  interrupt: AbortSignal;
}

export async function runTask(
  task: NamedTask,
  number: number,
  options: RunOptions,
): Promise<Result> {
  const { subject, budget, resultsFolder, timeoutSeconds, interrupt } = options;
  const calls = watchCalls(budget, subject.practice);
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  const signal = AbortSignal.any([interrupt, timeout]);
  // Sessions are masked already, but not the files that an unsandboxed agent has written.
  const mask = (text: string) => redact(text, secretsIn([subject.env, subject.config]));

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

    const run = startRun(task, place, obstacle, signal);
    const failure = await run.converseAndCheck().then(() => undefined, failureText);
    const blocked = obstacle();
    if (!blocked && failure === undefined) return { status: "passed" };
    const status = blocked ? "unscored" : "failed";
    const verdict = blocked ?? { reason: mask(failure ?? "") };
    if (interrupt.aborted) return { status, ...verdict };

    const name = `${task.name}-${number}.md`;
    const title = `${task.name}, run ${number}: ${status}`;
    const text = transcriptOf(title, verdict.reason, await run.recording());
    writeFiles(resultsFolder, { [name]: mask(text) });
    return { status, ...verdict, transcript: join(resultsFolder, name) };
  }

  const outcome = await attempt().catch((error) => {
    return { status: "unscored", reason: `It could not run. ${describeError(error)}` } as const;
  });
  return { task: task.name, ...outcome, ...calls.spent() };
}

function startRun(
  task: NamedTask,
  place: ThrowAway,
  obstacle: () => Obstacle | undefined,
  signal: AbortSignal,
) {
  const { session, workspace, cwd, site } = place;
  const before = readFiles(cwd);
  /** `/clear` starts another session. */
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
    // A check that never ends must not outlast the time limit.
    if (!obstacle()) await Promise.race([check(), once(signal, "abort")]);
  }

  async function check(): Promise<void> {
    const files = readFiles(cwd);
    const returned = await task.check({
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
    if (returned === false) throw new Error("The check returned false.");
  }

  async function recording(): Promise<Recording> {
    return { sessions: await history(), before, after: readFiles(cwd), warnings: place.warnings };
  }

  return { converseAndCheck, recording };
}

function failureText(error: unknown): string {
  return describeError(error).replace(/ \/\/ Object\.is equality$/, "");
}
