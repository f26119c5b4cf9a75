// Checks, in a temporary copy of each step, that its exercise fails until the solution is applied.

import { existsSync, rmSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import * as z from "zod";
import { listFiles, type Step } from "../course.ts";
import { copyFiles, readText, temporaryFolder } from "../files.ts";
import { tryGit } from "../git.ts";
import type { Fault } from "./fault.ts";
import { runNode } from "./run-node.ts";

const TEST = "exercise/exercise.test.ts";
const PATCH = "exercise/solution.patch";
const VITEST = "node_modules/vitest/vitest.mjs";
/** Node runs the TypeScript itself, which for one file is much the quicker. */
const NATIVE = ["--experimental.viteModuleRunner=false", "--experimental.nodeLoader=false"];

const reportSchema = z.object({
  numPassedTests: z.number(),
  numFailedTests: z.number(),
  testResults: z.array(
    z.object({
      message: z.string(),
      assertionResults: z.array(z.object({ failureMessages: z.array(z.string()).nullish() })),
    }),
  ),
});

export async function checkExercises(steps: Step[]): Promise<Fault[]> {
  const faults: Fault[] = [];
  // The workers share one iterator, so each step goes to whichever is free first.
  const waiting = steps.values();
  async function work() {
    for (const step of waiting) {
      const fault = checkFiles(step) ?? (await tryExercise(step));
      if (fault) faults.push({ ...fault, file: `${step.name}/${fault.file}` });
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return faults.sort((left, right) => left.file.localeCompare(right.file));
}

function checkFiles({ folder }: Step): Fault | undefined {
  const missing = [TEST, PATCH].find((path) => !existsSync(join(folder, path)));
  if (missing) {
    return {
      file: missing,
      cause: "The file is missing.",
      fix: "Write the test and its solution.",
    };
  }
  if (/^diff --git /m.test(readText(join(folder, PATCH)) ?? "")) {
    return {
      file: PATCH,
      cause: "With a `diff --git` line, `git apply` in the step's folder silently skips the patch.",
      fix: "Keep only the `--- a/src/…` and `+++ b/src/…` headers and the hunks.",
    };
  }
  if (!existsSync(join(folder, VITEST))) {
    return { file: "package.json", cause: "vitest is not installed.", fix: "Run `pnpm install`." };
  }
  return undefined;
}

async function tryExercise(step: Step): Promise<Fault | undefined> {
  using temporary = temporaryFolder();
  const copy = join(temporary.path, step.name);
  copyFiles(listFiles(step.folder), step.folder, copy);
  symlinkSync(join(step.folder, "node_modules"), join(copy, "node_modules"), "junction");

  const before = await runTests(copy);
  if (before.passed) {
    const fix = "Make it test what the solution adds.";
    return { file: TEST, cause: "The test passes before the solution is applied.", fix };
  }
  if (!before.hasFailedTest) {
    return {
      file: TEST,
      cause: `No test ran and failed before the solution.\n${before.reason}`.trim(),
      fix: "Write a test that loads without the solution; import new files with `await import()`.",
    };
  }

  const { status, complaint } = tryGit(copy, ["apply", PATCH]);
  if (status !== 0) {
    const fix = "Make the patch again from the step's present source.";
    return { file: PATCH, cause: `The patch does not apply:\n${complaint.trim()}`, fix };
  }

  const after = await runTests(copy);
  if (after.passed) return undefined;
  return {
    file: PATCH,
    cause: `The test fails after the solution is applied:\n${after.reason}`,
    fix: `Apply the patch, run \`pnpm --filter ${step.number} exercise\` and correct one of the two.`,
  };
}

async function runTests(folder: string) {
  const reportFile = join(folder, "..", "report.json");
  rmSync(reportFile, { force: true });
  const options = ["--dir=exercise", "--no-cache", "--reporter=json", `--outputFile=${reportFile}`];
  const { succeeded, complaint } = await runNode(folder, [VITEST, "run", ...options, ...NATIVE]);

  const text = readText(reportFile);
  if (text === undefined) return { passed: false, hasFailedTest: false, reason: complaint };
  const report = reportSchema.parse(JSON.parse(text));
  const messages = report.testResults.flatMap((file) => [
    file.message,
    ...file.assertionResults.flatMap((test) => test.failureMessages ?? []),
  ]);
  return {
    passed: succeeded && report.numPassedTests > 0,
    hasFailedTest: report.numFailedTests > 0,
    reason: messages.find(Boolean)?.split("\n")[0] ?? complaint,
  };
}
