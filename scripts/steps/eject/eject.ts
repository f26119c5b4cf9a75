// `steps eject`: the product as a project of its own.

import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { listFiles, listSteps, type Print, type Step } from "../course.ts";
import { StepsError } from "../errors.ts";
import { copyFiles, isBinary, readText, readVersion, temporaryFolder } from "../files.ts";
import { courseCommit, uncommittedPaths } from "../git.ts";
import { type Manifest, readManifest, writeManifest } from "../manifest.ts";
import { findProductStep, KERNEL } from "../product.ts";
import { ejectedPath, withMovedPaths } from "./layout.ts";
import { lockfileFor } from "./lockfile.ts";
import { formatOrigin, ORIGIN_FILE } from "./origin.ts";
import { checkName, checkTarget } from "./refusals.ts";
import { checkWithout, leaveOut } from "./without.ts";
import { removeUnusedSettings } from "./without-packaging.ts";
import { readmeFor, renamed, standingAlone, withName } from "./wording.ts";

type Change = (text: string) => string;

const BIOME = fileURLToPath(import.meta.resolve("@biomejs/biome/bin/biome"));
const FROM_ROOT = [
  ".ci/run",
  ".gitattributes",
  ".pnpmfile.cjs",
  "LICENSE",
  "biome.json",
  "pnpm-workspace.yaml",
];
/** With "exclude", if that follows it. */
const INCLUDE = /"include": \[[^\]]*\](,\s*"exclude": \[[^\]]*\])?/;
const NO_HISTORY = `This copy of the course has no git history, so the fork cannot record its commit.
Note which commit you downloaded: the first upgrade needs it, as --from. Or eject from a clone.
`;
const UNCOMMITTED = `The course has uncommitted changes, and the fork has them too.
It records the last commit, so upgrades will keep those changes as your own.
`;

export interface Choices {
  name: string;
  /** The features to leave out. */
  without?: string[];
}

export function eject(root: string, target: string, choices: Choices, print: Print): void {
  checkTarget(root, target);
  const step = findProductStep(listSteps(root));
  const { name } = choices;
  const without = checkWithout(step, choices.without ?? []);
  checkName(name, readManifest(step.folder));

  // Built in a temporary folder, so that a failure leaves nothing at the target.
  using draft = temporaryFolder();
  const folder = draft.path;
  copyCode(step, folder, name);
  copyFiles(FROM_ROOT, root, folder);
  copyManual(root, step, folder, name);

  const course = readManifest(root);
  const pnpm = String(course.packageManager);
  const manifest = manifestFor(name, readManifest(folder), course);
  const fromRoot = (path: string) => readText(join(root, path)) ?? "";
  const edit = (path: string, change: Change) => editFile(join(folder, path), change);
  writeManifest(folder, manifest);
  edit("pnpm-workspace.yaml", (text) => text.replace(/^(packages:\n( .*\n)*|failIf.*\n)/gm, ""));
  edit("tsconfig.json", (text) => text.replace(INCLUDE, productInclude(step)));
  edit(".gitignore", (text) => text.replace(".lesson-workspace/\n", ""));
  edit(".ci/run", (text) => text.replace("npm test", `npx --yes ${pnpm} run check`));
  edit("README.md", () => readmeFor(name, pnpm, fromRoot("README.md"), folder));
  const commit = courseCommit(root) ?? null;
  const uncommitted = commit !== null && hasUncommittedInput(root, step);
  edit(ORIGIN_FILE, () => formatOrigin({ commit, uncommitted, name, without }));
  leaveOut(folder, without);
  edit("pnpm-lock.yaml", () =>
    lockfileFor(fromRoot("pnpm-lock.yaml"), step.name, readManifest(folder)),
  );
  removeUnusedSettings(folder);
  format(folder);

  for (const entry of readdirSync(folder)) {
    cpSync(join(folder, entry), join(target, entry), { recursive: true });
  }
  if (commit === null) print(NO_HISTORY);
  if (uncommitted) print(UNCOMMITTED);
  print(`Created ${name} in ${target}, from ${step.name}. There, run:`);
  print(`  git init && git add --all && git commit --message "Eject ${name}"`);
  print("  pnpm install && pnpm chat");
}

/** Whether any file that goes into a fork, or shapes it, differs from the last commit. */
export function hasUncommittedInput(root: string, step: Step): boolean {
  const files = [...FROM_ROOT, "README.md", "package.json", "pnpm-lock.yaml"];
  const isInput = (path: string) =>
    path.startsWith(`${step.name}/`)
      ? ejectedPath(path.slice(step.name.length + 1)) !== undefined
      : files.includes(path) || /^(docs|scripts\/steps)\//.test(path);
  return [...uncommittedPaths(root)].some(isInput);
}

function copyCode(step: Step, folder: string, name: string): void {
  for (const path of step.files) {
    const moved = ejectedPath(path);
    if (moved === undefined) continue;
    const file = join(folder, moved);
    if (existsSync(file)) {
      throw new StepsError(`Two files of ${step.name} would become ${moved}. Rename one.`);
    }
    cpSync(join(step.folder, path), file);
    if (path.startsWith(KERNEL) || moved.startsWith("test/fixtures/")) continue;
    editFile(file, (text) => withName(withMovedPaths(text, path), moved, name));
  }
}

function copyManual(root: string, step: Step, folder: string, name: string): void {
  const [from, to] = [join(root, "docs"), join(folder, "docs")];
  const pages = listFiles(from).filter((page) => page !== "steps-tool.md");
  copyFiles(pages, from, to);
  for (const page of pages) {
    editFile(join(to, page), (text) => standingAlone(renamed(text, name), step.name, to));
  }
}

function editFile(file: string, change: Change): void {
  const version = readVersion(file);
  if (!isBinary(version)) writeFileSync(file, change(String(version?.content ?? "")));
}

function productInclude(step: Step): string {
  return INCLUDE.exec(readText(join(step.folder, "product/tsconfig.json")) ?? "")?.[0] ?? "$&";
}

function manifestFor(name: string, own: Manifest, course: Manifest): Manifest {
  const {
    exercise: _exercise,
    demo: _demo,
    lesson: _lesson,
    brine: command,
    ...scripts
  } = own.scripts ?? {};
  const biome = "@biomejs/biome";
  return {
    ...own,
    name,
    packageManager: course.packageManager,
    bin: { [name]: own.bin?.brine ?? "" },
    scripts: {
      ...scripts,
      // By default vitest keeps a core free, which on two cores doubles the time.
      test: "vitest run --maxWorkers=100%",
      typecheck: "tsc && node bin/typecheck-features.js",
      [name]: command ?? "",
      format: "biome check --write .",
      check:
        "pnpm install --frozen-lockfile && biome check --error-on-warnings . && pnpm typecheck && pnpm test",
    },
    devDependencies: { [biome]: course.devDependencies?.[biome] ?? "", ...own.devDependencies },
  };
}

/** A rewritten import may need another line break, or another place among the imports. */
function format(folder: string): void {
  const words = [BIOME, "check", "--write", "--linter-enabled=false", "--vcs-enabled=false", "."];
  const { status, stderr } = spawnSync(process.execPath, words, { cwd: folder, encoding: "utf8" });
  if (status !== 0)
    throw new StepsError(`Biome could not format the product. Mend this:\n${stderr}`);
}
