// `steps diff`: what a step adds to the one before it, in the order of its lesson.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { ChalkInstance } from "chalk";
import { type Change, findChanges } from "./changes.ts";
import type { Step } from "./course.ts";
import { StepsError } from "./errors.ts";
import { isBinary } from "./files.ts";
import { diffText } from "./git.ts";
import { findChangeTable, readLesson } from "./lesson.ts";

interface DiffOptions {
  path?: string;
  all?: boolean;
  chalk: ChalkInstance;
}

interface FileDiff extends Change {
  lines: string[];
}

export function renderDiff(step: Step, { path, all, chalk }: DiffOptions): string {
  const scope = path === undefined ? undefined : withinStep(step, path);
  const lines =
    scope === undefined || scope === "."
      ? renderStep(step, all || scope === ".", chalk)
      : renderPath(step, scope, chalk);
  return lines.join("\n").trim();
}

function renderStep(step: Step, all: boolean, chalk: ChalkInstance): string[] {
  const rows = findChangeTable(readLesson(step) ?? [])?.rows ?? [];
  const order = rows.map((row) => row.path);
  const rank = ({ path }: Change) => (order.includes(path) ? order.indexOf(path) : order.length);
  const isExtra = ({ path }: Change) => rows[order.indexOf(path)]?.part === "extra";

  const source = readDiffs(step, "src").sort((left, right) => rank(left) - rank(right));
  const lessonPath = source.filter((file) => !isExtra(file));
  const extras = source.filter(isExtra);
  const workspace = readDiffs(step, "default_workspace");
  const everything = [...lessonPath, ...extras, ...workspace];
  const shown = all ? everything : lessonPath;

  const width = Math.max(...everything.map((file) => file.path.length));
  const comparison = step.previous ? `compared with ${step.previous.name}` : "where all is new";
  const hint = `Showing the lesson path. For the rest: pnpm steps diff ${step.number} --all, or a path.`;
  return [
    chalk.bold(`${step.name}, ${comparison}`),
    ...renderSummary("Lesson path", lessonPath, true, width, chalk),
    ...renderSummary("Extras", extras, all, width, chalk),
    ...renderSummary("Default workspace", workspace, all, width, chalk),
    ...(everything.length === 0 ? ["", "No source file differs."] : []),
    ...(shown.length < everything.length ? ["", chalk.dim(hint)] : []),
    ...shown.flatMap((file) => renderFile(file, chalk)),
  ];
}

function renderPath(step: Step, scope: string, chalk: ChalkInstance): string[] {
  const files = readDiffs(step, scope);
  if (files.length > 0) return files.flatMap((file) => renderFile(file, chalk));
  if (!scope.startsWith("..") && existsSync(join(step.folder, scope))) {
    return [`${scope} does not change in ${step.name}.`];
  }
  throw new StepsError(
    `${step.name} has no ${scope}. Run \`pnpm steps diff ${step.number}\` to list what changed.`,
  );
}

/** Turns "./04-slash-commands/src/" and "src" alike into "src". */
function withinStep(step: Step, path: string): string {
  const parts = posix.normalize(path.replaceAll("\\", "/")).split("/").filter(Boolean);
  if (parts[0] === step.name) parts.shift();
  return parts.join("/") || ".";
}

function readDiffs(step: Step, scope: string): FileDiff[] {
  return findChanges(step, scope).map((change) => {
    const { before, after } = change;
    if (isBinary(before) || isBinary(after)) return { ...change, lines: ["(a binary file)"] };
    return { ...change, lines: diffText(before?.content ?? "", after?.content ?? "") };
  });
}

function renderSummary(
  title: string,
  files: FileDiff[],
  eachFile: boolean,
  width: number,
  chalk: ChalkInstance,
) {
  if (files.length === 0) return [];
  const row = (kind: string, label: string, lines: string[]) => {
    const count = (sign: string) => lines.filter((line) => line.startsWith(sign)).length;
    const added = chalk.green(`+${count("+")}`.padStart(6));
    const removed = chalk.red(`-${count("-")}`.padStart(5));
    return `  ${kind.padEnd(8)}${label.padEnd(width)} ${added} ${removed}`;
  };
  const allLines = files.flatMap((file) => file.lines);
  return [
    "",
    chalk.bold(title),
    ...(eachFile ? files : byFolder(files)).map((file) => row(file.kind, file.path, file.lines)),
    row("total", files.length === 1 ? "1 file" : `${files.length} files`, allLines),
  ];
}

/** One row for a feature or a layer, or a large step would open with pages of names. */
function byFolder(files: FileDiff[]): FileDiff[] {
  const folderOf = ({ path }: Change) =>
    /^(src\/features\/|[^/]+\/)[^/]+\//.exec(path)?.[0] ?? path;
  return [...Map.groupBy(files, folderOf)].flatMap(([path, inside]) => {
    const [first] = inside;
    if (!first || inside.length === 1) return inside;
    const kind = inside.every((file) => file.kind === first.kind) ? first.kind : "edited";
    return { ...first, kind, path, lines: inside.flatMap((file) => file.lines) };
  });
}

function renderFile({ path, kind, lines }: FileDiff, chalk: ChalkInstance): string[] {
  const colour = (line: string) => {
    if (line.startsWith("+")) return chalk.green(line);
    if (line.startsWith("-")) return chalk.red(line);
    return line.startsWith("@@") ? chalk.cyan(line) : line;
  };
  return ["", chalk.bold(`=== ${path} (${kind})`), ...lines.map(colour)];
}
