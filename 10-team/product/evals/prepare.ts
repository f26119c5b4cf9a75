// Turns the flags into a plan of runs, and finds every mistake that it can before anything is spent.

import { join } from "node:path";
import { describeError } from "../src/lib/errors.ts";
import { resolvePath } from "../src/lib/paths.ts";
import { makeWritableFolder } from "./files.ts";
import type { NamedTask } from "./find-tasks.ts";
import { type Flags, type Process, productOptions } from "./flags.ts";
import { preflight } from "./preflight.ts";
import type { Plan } from "./runner.ts";
import { openBaseline } from "./saving.ts";
import { readSubject } from "./subject.ts";

export type Prepared = Awaited<ReturnType<typeof prepare>>;

export async function prepare(
  host: Process,
  flags: Flags,
  { all, chosen, scratch }: { all: NamedTask[]; chosen: NamedTask[]; scratch: string },
  warn: (text: string) => void,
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
  if (flags.save) baseline.checkMaySave(measured, tasks, notRun);

  const usualResults = join(import.meta.dirname, "results");
  const results = flags.results ? resolvePath(typedIn, flags.results) : usualResults;
  makeWritableFolder(results);
  const plan: Plan = {
    subject,
    tasks,
    repeat,
    concurrency,
    maxUsd,
    maxTokens,
    timeoutSeconds: flags.timeout,
    resultsFolder: join(results, new Date().toISOString().replaceAll(":", "-")),
    origin: { workspace, envFiles },
  };
  return { plan, flags, baseline, measured, chosen, known, skipped, notRun };
}
