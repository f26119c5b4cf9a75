// Checks that every package is pinned to one exact version throughout the course.

import { join, posix } from "node:path";
import * as z from "zod";
import type { Step } from "../course.ts";
import { readText } from "../files.ts";
import type { Fault } from "./fault.ts";

const versionsSchema = z.record(z.string(), z.string()).default({});
const packageSchema = z.object({
  dependencies: versionsSchema,
  devDependencies: versionsSchema,
  optionalDependencies: versionsSchema,
  peerDependencies: versionsSchema,
});

export function checkVersions(root: string, steps: Step[]): Fault[] {
  const faults: Fault[] = [];
  const firstSeen = new Map<string, { file: string; version: string }>();

  for (const folder of [".", ...steps.map((step) => step.name)]) {
    const file = posix.join(folder, "package.json");
    const report = (cause: string, fix: string) => faults.push({ file, cause, fix });
    const dependencies = readDependencies(join(root, file));
    if (!dependencies) report("The file is missing or not a valid package.json.", "Correct it.");

    for (const [name, version] of dependencies ?? []) {
      const first = firstSeen.get(name);
      if (/^(workspace|catalog|file|link):/.test(version)) {
        report(`${name} is "${version}", which is outside the step.`, "Use a published version.");
      } else if (!/^\d+\.\d+\.\d+(-[\w.-]+)?$/.test(version)) {
        report(`${name} is "${version}", which is not exact.`, "Write one version, like 1.2.3.");
      } else if (!first) {
        firstSeen.set(name, { file, version });
      } else if (first.version !== version) {
        const cause = `${name} is ${version} here, but ${first.version} in ${first.file}.`;
        report(cause, "Use the same version in both, then run `pnpm install`.");
      }
    }
  }
  return faults;
}

function readDependencies(file: string): [string, string][] | undefined {
  try {
    const sections = packageSchema.parse(JSON.parse(readText(file) ?? ""));
    return Object.values(sections).flatMap((section) => Object.entries(section));
  } catch {
    return undefined;
  }
}
