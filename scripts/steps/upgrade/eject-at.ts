// Runs an earlier commit's own eject, so today's code needs no knowledge of older layouts.

import { spawnSync } from "node:child_process";
import { rmSync, symlinkSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import type { Print } from "../course.ts";
import type { Choices } from "../eject/eject.ts";
import { StepsError } from "../errors.ts";
import { parseJson, readText, temporaryFolder } from "../files.ts";
import { git } from "../git.ts";
import { readManifest } from "../manifest.ts";
import { shortId } from "./history.ts";

/** Eject formats what it makes. Another version might break lines elsewhere, which would look like edits. */
const FORMATTER = "@biomejs/biome";

export function ejectAt(
  root: string,
  commit: string,
  { name, without = [] }: Choices,
  target: string,
  print: Print,
): void {
  using temporary = temporaryFolder();
  const course = temporary.path;
  checkOut(root, commit, course);

  const leftOut = without.length > 0 ? [`--without=${without.join(",")}`] : [];
  const words = ["eject", target, `--name=${name}`, ...leftOut];
  const failure = (cause: string) =>
    new StepsError(`Could not eject at ${shortId(commit)}. The fork is unchanged.\n${cause}`);

  // Try the installed libraries first, since that needs no network.
  if (readManifest(course).devDependencies?.[FORMATTER] === installedVersion(root, FORMATTER)) {
    const libraries = join(course, "node_modules");
    symlinkSync(join(root, "node_modules"), libraries, "junction");
    const fault = run(course, process.execPath, ["scripts/steps/main.ts", ...words]);
    if (fault === undefined) return;
    const lockAt = (folder: string) => readText(join(folder, "pnpm-lock.yaml"));
    if (lockAt(course) === lockAt(root)) throw failure(fault);
    unlinkSync(libraries);
    rmSync(target, { recursive: true, force: true });
  }

  print(`Installing the tools of ${shortId(commit)} in a temporary folder, to run its eject.`);
  const fault =
    run(course, "pnpm", ["install", "--frozen-lockfile", "--ignore-scripts"]) ??
    run(course, "pnpm", ["steps", ...words]);
  if (fault !== undefined) throw failure(fault);
}

function checkOut(root: string, commit: string, folder: string): void {
  git(folder, ["clone", "--quiet", "--shared", "--no-checkout", root, "."]);
  git(folder, ["update-ref", "--no-deref", "HEAD", commit]);
  // The files come from `root` itself: if it is a partial clone, only it can fetch those that it lacks.
  const words = [
    "--work-tree",
    folder,
    "read-tree",
    "--reset",
    "-u",
    "--no-sparse-checkout",
    commit,
  ];
  git(root, words, { env: { GIT_INDEX_FILE: join(folder, ".git/index") } });
}

function installedVersion(root: string, library: string): unknown {
  const file = join(root, "node_modules", library, "package.json");
  return Object(parseJson(readText(file) ?? "{}", file)).version;
}

/** Returns what the program said if it failed. */
function run(cwd: string, program: string, words: string[]): string | undefined {
  const { status, error, stdout, stderr } = spawnSync(program, words, { cwd, encoding: "utf8" });
  return status === 0 ? undefined : (error?.message ?? `${stdout}${stderr}`.trim());
}
