// Refuses a name or a folder that a fork cannot have.

import { existsSync, readdirSync, statSync } from "node:fs";
import { StepsError } from "../errors.ts";
import { isInside } from "../files.ts";
import type { Manifest } from "../manifest.ts";

/** The command must not hide a program that the project runs. */
const PROGRAMS = [
  "bash",
  "biome",
  "git",
  "node",
  "npm",
  "npx",
  "pnpm",
  "sh",
  "tsc",
  "check",
  "format",
];

export function checkName(
  name: string,
  { scripts, dependencies, devDependencies }: Manifest,
): void {
  if (!/^[a-z][a-z\d]*(-[a-z\d]+)*$/.test(name) || name.length > 30) {
    throw new StepsError(
      `"${name}" cannot be the name. Use up to 30 lower-case letters, digits and hyphens, like my-agent.`,
    );
  }
  const taken = [...PROGRAMS, ...Object.keys({ ...scripts, ...dependencies, ...devDependencies })];
  if (name !== "brine" && taken.includes(name)) {
    throw new StepsError(`"${name}" is a program, script or library that it uses. Choose another.`);
  }
}

export function checkTarget(root: string, target: string): void {
  if (isInside(root, target)) {
    throw new StepsError(`${target} is inside the course. Choose a folder outside it.`);
  }
  if (existsSync(target) && !(statSync(target).isDirectory() && readdirSync(target).length === 0)) {
    throw new StepsError(`${target} is not an empty folder. Choose a new one.`);
  }
}
