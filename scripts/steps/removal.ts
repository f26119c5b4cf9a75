// `steps removal`: proves that features can be removed, by removing them from a copy of the product.

import { spawnSync } from "node:child_process";
import { cpSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Print, Step } from "./course.ts";
import { StepsError } from "./errors.ts";
import { copyFiles, readText, temporaryFolder } from "./files.ts";

const FEATURES = "product/src/features";
const LIST = `${FEATURES}/index.ts`;

/** Typechecks without each feature in turn, and then runs the tests without all of them. */
export function tryRemoving(step: Step, named: string[], print: Print): boolean {
  const lines = (readText(join(step.folder, LIST)) ?? "").split("\n");
  const featureOn = (line: string) => /"\.\/([\w-]+)\/index\.ts"/.exec(line)?.[1] ?? "";
  const all = lines.map(featureOn).filter(Boolean);
  const unknown = named.find((name) => !all.includes(name));
  if (unknown)
    throw new StepsError(`There is no feature "${unknown}". Choose from: ${all.join(", ")}.`);
  const chosen = named.length > 0 ? named : all;

  using temporary = temporaryFolder();
  const copy = temporary.path;
  copyFiles(step.files, step.folder, copy);
  symlinkSync(join(step.folder, "node_modules"), join(copy, "node_modules"), "junction");

  function remove(names: string[]): void {
    for (const name of names) rmSync(join(copy, FEATURES, name), { recursive: true });
    writeFileSync(
      join(copy, LIST),
      lines.filter((line) => !names.includes(featureOn(line))).join("\n"),
    );
  }

  function passes(what: string, script: string, ...words: string[]): boolean {
    const program = [join(copy, script), ...words];
    const { status } = spawnSync(process.execPath, program, { cwd: copy, stdio: "inherit" });
    print(`${status === 0 ? "ok    " : "FAILED"} ${what}`);
    return status === 0;
  }
  const typechecks = (without: string) =>
    passes(
      `types, without ${without}`,
      "node_modules/typescript/bin/tsc",
      "--project",
      "product",
    ) && passes(`the browser's types, without ${without}`, "bin/typecheck-features.js");

  const results = chosen.map((name) => {
    remove([name]);
    const isSound = typechecks(name);
    cpSync(join(step.folder, FEATURES, name), join(copy, FEATURES, name), { recursive: true });
    return isSound;
  });

  remove(chosen);
  const without = chosen.join(", ");
  if (chosen.length > 1) results.push(typechecks(without));
  const vitest = ["run", "--root=product", "--maxWorkers=100%", "--reporter=dot"];
  results.push(passes(`tests, without ${without}`, "node_modules/vitest/vitest.mjs", ...vitest));
  return results.every(Boolean);
}
