// The root package installs the last step, so its `bin`, `files` and dependencies follow that step's.

import { writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Fault } from "./check/fault.ts";
import type { Step } from "./course.ts";
import { parseJson, readText } from "./files.ts";

const names = z.record(z.string(), z.string()).optional();
const manifestSchema = z.looseObject({
  bin: names,
  files: z.array(z.string()).optional(),
  scripts: names,
  dependencies: names,
  devDependencies: names,
  optionalDependencies: names,
});
export type Manifest = z.infer<typeof manifestSchema>;

/** With any of these npm builds a git source first, and a global install then ends as a dead link. */
const BUILD_SCRIPTS = ["preinstall", "install", "postinstall", "prepare", "prepack", "build"];

export function readManifest(folder: string): Manifest {
  const file = join(folder, "package.json");
  const written = parseJson(readText(file) ?? "", file);
  // Laid over the original, whose keys keep their order.
  return { ...Object(written), ...manifestSchema.parse(written) };
}

export function writeManifest(folder: string, manifest: Manifest): void {
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Nothing, for a step that has no command to install. */
function mirrored(step: Pick<Step, "name" | "folder">): Manifest {
  const { bin, files = [], dependencies, optionalDependencies } = readManifest(step.folder);
  if (!bin) return {};
  const inStep = (path: string) => posix.join(step.name, path);
  return {
    bin: Object.fromEntries(Object.entries(bin).map(([name, path]) => [name, inStep(path)])),
    // The bundle is not in git.
    files: [...files.filter((path) => path !== "dist"), "package.json"].map(inStep),
    dependencies,
    optionalDependencies,
  };
}

export function mirror(root: string, step: Pick<Step, "name" | "folder">): void {
  const manifest = { ...readManifest(root), ...mirrored(step) };
  for (const name of Object.keys(manifest.dependencies ?? {})) {
    delete manifest.devDependencies?.[name];
  }
  writeManifest(root, manifest);
}

export function* checkMirror(root: string, step: Step): Generator<Fault> {
  const file = "package.json";
  const manifest = readManifest(root);
  for (const [key, value] of Object.entries(mirrored(step))) {
    if (isDeepStrictEqual(manifest[key], value)) continue;
    const cause = `"${key}" does not match ${step.name}, so an install from git would not work.`;
    yield { file, cause, fix: "Run `pnpm steps mirror`, then `pnpm install`." };
  }
  for (const name of BUILD_SCRIPTS.filter((name) => manifest.scripts?.[name])) {
    const cause = `The script "${name}" breaks a global install from git.`;
    yield { file, cause, fix: "Give it another name." };
  }
}
