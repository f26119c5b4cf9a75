// Checks a lesson's "What changed" table against the real difference from the previous step.

import { type Change, findChanges } from "../changes.ts";
import type { Step } from "../course.ts";
import { type ChangeRow, findChangeTable } from "../lesson.ts";
import type { Block } from "../markdown.ts";
import type { Fault } from "./fault.ts";

const COLUMNS = "File | Change | Part | Job";

export function* checkChangeTable(step: Step, lesson: Block[]): Generator<Fault> {
  const file = `${step.name}/README.md`;
  const table = findChangeTable(lesson);
  if (table?.columns.join(" | ") !== COLUMNS) {
    yield {
      file,
      line: table?.line,
      cause: `"What changed" has no table with the columns ${COLUMNS}.`,
      fix: `Add one; \`pnpm steps diff ${step.number}\` lists the files.`,
    };
    return;
  }

  const unlisted = new Map(findChanges(step, "src").map((change) => [change.path, change]));
  const listed = new Set<string>();
  for (const row of table.rows) {
    const { path, line } = row;
    const change = unlisted.get(path);
    if (change) {
      for (const fault of checkRow(row, change)) yield { file, line, ...fault };
    } else {
      const reason = listed.has(path) ? "is listed twice" : "is not a changed file under src/";
      yield { file, line, cause: `${path} ${reason}.`, fix: "Remove the row." };
    }
    unlisted.delete(path);
    listed.add(path);
  }

  for (const change of unlisted.values()) {
    const row = `| ${fileCell(change)} | ${change.kind} | lesson path | … |`;
    yield {
      file,
      line: table.line,
      cause: `${change.path} is ${change.kind} in this step, but "What changed" omits it.`,
      fix: `Add ${row}, or run \`pnpm steps carry\` if the steps should not differ.`,
    };
  }
}

function* checkRow(row: ChangeRow, change: Change): Generator<Pick<Fault, "cause" | "fix">> {
  const { path, kind } = change;
  if (row.change !== kind) {
    yield { cause: `${path} is listed as "${row.change}".`, fix: `Write "${kind}".` };
  }
  if ((row.link === undefined) !== (kind === "removed")) {
    yield {
      cause: `${path} must be a link, unless the file was removed.`,
      fix: `Write ${fileCell(change)}.`,
    };
  }
  if (row.part !== "lesson path" && row.part !== "extra") {
    yield { cause: `${path} has the part "${row.part}".`, fix: 'Write "lesson path" or "extra".' };
  }
  if (row.job === "") {
    yield { cause: `${path} has no job.`, fix: "Say in a few words what the file does." };
  }
}

function fileCell({ path, kind }: Change): string {
  return kind === "removed" ? `\`${path}\`` : `[\`${path}\`](${path})`;
}
