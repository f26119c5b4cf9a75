// The root package installs the product, so its `bin`, `files` and dependencies follow the product's.

import { isDeepStrictEqual } from "node:util";
import type { Fault } from "./check/fault.ts";
import type { Step } from "./course.ts";
import { type Manifest, readManifest, writeManifest } from "./manifest.ts";

/** With any of these npm builds a git source first, and a global install then ends as a dead link. */
const BUILD_SCRIPTS = ["preinstall", "install", "postinstall", "prepare", "prepack", "build"];

function mirrored(step: Step): Manifest {
  const { bin = {}, files = [], dependencies, optionalDependencies } = readManifest(step.folder);
  const inStep = (path: string) => path.replace(/^!?/, `$&${step.name}/`);
  return {
    bin: Object.fromEntries(Object.entries(bin).map(([name, path]) => [name, inStep(path)])),
    // The bundle is not in git.
    files: [...files.filter((path) => path !== "dist"), "package.json"].map(inStep),
    dependencies,
    optionalDependencies,
  };
}

export function mirror(root: string, step: Step): void {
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
