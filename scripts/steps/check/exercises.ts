// Proves each exercise: a stage fails until its part is written, then passes, and catches its mistakes.

import { passes } from "../../exercise/attempt.ts";
import {
  DEFINITION,
  functionsOf,
  loadExercise,
  readSource,
  type Source,
  sourceAfter,
  TESTS,
} from "../../exercise/definition.ts";
import type { Mistake, Stage } from "../../exercise/format.ts";
import { type Outcome, runTrials, type Trial } from "../../exercise/trials.ts";
import type { Step } from "../course.ts";
import { messageOf, StepsError } from "../errors.ts";
import type { Fault } from "./fault.ts";

const FEWEST_STAGES = 3;
const MOST_STAGES = 6;
const FEWEST_MISTAKES = 2;
const SEE_DOCS = 'See "The exercise" in docs/steps-tool.md.';

interface Proof extends Trial {
  /** The version of the source, as the subject of a sentence. */
  subject: string;
  /** The index of the stage that must fail, and how. All others that run must pass. */
  mustFail?: { stage: number; by: "an empty function" | "a test" };
}

/** With `quick`, checks only what needs no test to run. */
export async function checkExercises(steps: Step[], quick = false): Promise<Fault[]> {
  const faults: Fault[] = [];
  const proofs: (Proof & { file: string })[] = [];
  for (const { name, folder } of steps) {
    try {
      const { stages } = await loadExercise(folder);
      checkStages(stages);
      const file = `${name}/${TESTS}`;
      proofs.push(...[...planProofs(folder, stages)].map((proof) => ({ ...proof, file })));
    } catch (error) {
      faults.push({ file: `${name}/${DEFINITION}`, cause: messageOf(error), fix: SEE_DOCS });
    }
  }
  if (quick || proofs.length === 0) return faults;

  const outcomes = await runTrials(proofs);
  const seen = new Set<string>();
  for (const [index, { file, ...proof }] of proofs.entries()) {
    const outcome = outcomes[index];
    const cause = outcome && disprove(proof, outcome);
    // One broken test fails in many copies, and is reported once.
    const key = file + (outcome?.failure ? cause?.replace(proof.subject, "") : cause);
    if (!cause || seen.has(key)) continue;
    seen.add(key);
    faults.push({ file, cause, fix: SEE_DOCS });
  }
  return faults;
}

function checkStages(stages: Stage[]): void {
  const need = (isMet: boolean, cause: string) => {
    if (!isMet) throw new StepsError(cause);
  };
  need(
    stages.length >= FEWEST_STAGES && stages.length <= MOST_STAGES,
    `The exercise has ${stages.length} stages, and needs ${FEWEST_STAGES} to ${MOST_STAGES}.`,
  );
  need(
    new Set(stages.map(({ title }) => title)).size === stages.length,
    "Two stages share a title.",
  );
  for (const [index, stage] of stages.entries()) {
    need(functionsOf([stage]).length > 0, `"${stage.title}" names no function.`);
    need(stage.hints.length > 0, `"${stage.title}" has no hint.`);
    need(
      addsFunction(stages, index) || Boolean(stage.mistakes?.length),
      `"${stage.title}" only extends earlier functions, so it needs a mistake that passes until then.`,
    );
  }
  const mistakes = stages.flatMap((stage) => stage.mistakes ?? []).length;
  need(
    mistakes >= FEWEST_MISTAKES,
    `The exercise needs ${FEWEST_MISTAKES} mistakes or more, and has ${mistakes}.`,
  );
}

function addsFunction(stages: Stage[], index: number): boolean {
  const count = (end: number) =>
    new Set(functionsOf(stages.slice(0, end)).map(({ file, name }) => `${file} ${name}`)).size;
  return count(index + 1) > count(index);
}

function* planProofs(step: string, stages: Stage[]): Generator<Proof> {
  const solution = readSource(step);
  const on = (source: Source) => ({ step, stages, source, solution });
  const all = [...stages.keys()];

  // One copy shows both that the stages written last pass, and that the next one fails.
  let written = 0;
  for (const stage of all.filter((index) => addsFunction(stages, index))) {
    yield {
      ...on(sourceAfter(stage, stages, solution)),
      subject: stage === 0 ? "The empty copy" : `A copy written up to stage ${stage}`,
      run: all.slice(written, stage + 1),
      mustFail: { stage, by: "an empty function" },
    };
    written = stage;
  }
  yield { ...on(solution), subject: "The step's source", run: all };

  for (const [index, stage] of stages.entries()) {
    for (const [order, mistake] of (stage.mistakes ?? []).entries()) {
      // A stage that adds no function has no empty copy to fail, so its first mistake stands in.
      const standsIn = order === 0 && !addsFunction(stages, index);
      yield {
        ...on(withMistake(mistake, stage, solution)),
        subject: `The mistake "${mistake.name}"`,
        run: standsIn ? all.slice(0, index + 1) : [index],
        mustFail: { stage: index, by: "a test" },
      };
    }
  }
}

function withMistake({ name, edits }: Mistake, stage: Stage, solution: Source): Source {
  const source = { ...solution };
  for (const [find, replace] of edits) {
    const [file, ...others] = Object.keys(stage.write).flatMap((file) =>
      (source[file] ?? "").split(find).slice(1).fill(file),
    );
    if (file === undefined || others.length > 0) {
      const count = file === undefined ? "no" : "more than one";
      throw new StepsError(`The mistake "${name}" finds ${count} place to edit:\n${find}`);
    }
    source[file] = (source[file] ?? "").replace(find, () => replace);
  }
  return source;
}

/** Says what is wrong, if the outcome is not the one that was planned. */
function disprove({ subject, stages, run, mustFail }: Proof, outcome: Outcome): string | undefined {
  const { failure, tests } = outcome;
  if (failure?.kind === "stuck" || failure?.kind === "crash") {
    return `${subject} ended the run, so no exercise is proved:\n${failure.message}`;
  }
  if (failure && !failure.test) return `${subject} does not load:\n${failure.message}`;
  const titles = stages.map(({ title }) => title).join(", ");
  const described = [...new Set(tests.map(({ stage }) => stage))].join(", ");
  if (described !== titles) {
    return `The \`describe\` blocks are: ${described || "none"}.\nThe stages are: ${titles}.`;
  }

  const failed = stages.findIndex((stage, index) => run.includes(index) && !passes(stage, outcome));
  const label = (index: number) => `stage ${index + 1}, "${stages[index]?.title}"`;
  if (failed === -1) return mustFail && `${subject} passes ${label(mustFail.stage)}.`;
  if (!failure) return `A test of ${label(failed)} is skipped.`;
  const reason = `${failure.test?.name}\n${failure.message}`;
  if (failed !== mustFail?.stage) return `${subject} fails ${label(failed)}:\n${reason}`;

  const isRight =
    mustFail.by === "a test"
      ? failure.kind === "expectation" ||
        (failure.kind === "error" && !failure.message.startsWith("ReferenceError"))
      : failure.kind === "not written";
  return isRight ? undefined : `${subject} fails, but not because of ${mustFail.by}:\n${reason}`;
}
