// `steps eject --without`: takes features out of an ejected project, with all that only they use.

import { existsSync, globSync, rmSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { Step } from "../course.ts";
import { StepsError } from "../errors.ts";
import { readText } from "../files.ts";
import { FEATURE_PARTS, partsOnlyOf } from "./feature-parts.ts";
import { removeCode } from "./without-code.ts";
import { removeFromManual } from "./without-manual.ts";
import { removeFromPackaging } from "./without-packaging.ts";

export function featuresOf(step: Step): string[] {
  const folders = step.files.flatMap(
    (path) => /^product\/src\/features\/([^/]+)\/index\.ts$/.exec(path)?.[1] ?? [],
  );
  return folders.sort();
}

/** The features that cannot work without this one. */
export function featuresNeeding(name: string): string[] {
  return Object.keys(FEATURE_PARTS).filter((other) => FEATURE_PARTS[other]?.needs?.includes(name));
}

/** Returns the names sorted, each once. */
export function checkWithout(step: Step, written: string[]): string[] {
  const all = featuresOf(step);
  const names = [...new Set(written.map((name) => name.trim().toLowerCase()))].filter(Boolean);
  for (const name of names) {
    if (!all.includes(name)) {
      throw new StepsError(`There is no feature "${name}". Choose from: ${all.join(", ")}.`);
    }
    if (!Object.hasOwn(FEATURE_PARTS, name)) {
      throw new StepsError(`List ${name}'s pages in scripts/steps/eject/feature-parts.ts first.`);
    }
    const stranded = featuresNeeding(name).find((other) => !names.includes(other));
    if (stranded) {
      throw new StepsError(
        `The feature ${stranded} needs ${name}. Leave out both, or keep ${name}.`,
      );
    }
  }
  return names.sort();
}

/** `folder` is a whole ejected project but for its lockfile, and `names` have been checked. */
export function leaveOut(folder: string, names: string[]): void {
  if (names.length === 0) return;
  const patterns = [
    ...names.map((name) => `src/features/${name}`),
    ...partsOnlyOf(names, "fixtures").map((name) => `test/fixtures/${name}`),
    ...partsOnlyOf(names, "files"),
  ];
  const paths = globSync(patterns, { cwd: folder }).map((path) => path.replaceAll(sep, "/"));

  const libraries = removeCode(folder, names, paths);
  for (const path of paths) rmSync(join(folder, path), { recursive: true, force: true });
  removeFromList(folder, names);
  removeViews(folder);
  removeFromPackaging(folder, names, libraries);
  removeFromManual(folder, names);
}

function removeFromList(folder: string, names: string[]): void {
  const file = join(folder, "src/features/index.ts");
  const isKept = (line: string) => !names.some((name) => line.includes(`"./${name}/index.ts"`));
  writeFileSync(file, (readText(file) ?? "").split("\n").filter(isKept).join("\n"));
}

/** Other features' views go with the console, and so must the line that points at them. */
function removeViews(folder: string): void {
  for (const path of globSync("src/features/*/index.ts", { cwd: folder })) {
    if (existsSync(join(folder, path, "../console"))) continue;
    const file = join(folder, path);
    const views = '  views: join(import.meta.dirname, "console"),\n';
    const code = (readText(file) ?? "").replace(views, "");
    const usesJoin = /(?<!\.)\bjoin\(/.test(code);
    writeFileSync(file, usesJoin ? code : code.replace('import { join } from "node:path";\n', ""));
  }
}
