// `steps removal`: proves that features can be left out, by ejecting forks without them.

import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { checkLinks, manualPages } from "./check/links.ts";
import type { Print, Step } from "./course.ts";
import { eject } from "./eject/eject.ts";
import { checkWithout, featuresNeeding, featuresOf } from "./eject/without.ts";
import { temporaryFolder } from "./files.ts";

const CHECKS = [
  "git init",
  "pnpm install --frozen-lockfile --prefer-offline",
  "pnpm exec biome check --error-on-warnings .",
  "pnpm typecheck",
  "node bin/brine.js --practice --workspace .workspace --print Hello",
];
const TESTS = "pnpm test --reporter=dot";

/** Checks a fork without each feature in turn, and then one without them all, whose tests it runs. */
export function tryRemoving(step: Step, named: string[], print: Print): boolean {
  const withDependents = (name: string) => [name, ...featuresNeeding(name)];
  const chosen = checkWithout(
    step,
    (named.length > 0 ? named : featuresOf(step)).flatMap(withDependents),
  );

  function passes(without: string[], commands: string[]): boolean {
    using temporary = temporaryFolder();
    const fork = join(temporary.path, "fork");
    eject(dirname(step.folder), fork, { name: "fork", without }, () => {});
    const fault = firstFailure(fork, commands) ?? deadLink(fork);
    print(`${fault ? "FAILED" : "ok    "} without ${without.join(", ")}`);
    if (fault) print(fault);
    return !fault;
  }

  const alone = chosen.length > 1 ? chosen.map((name) => passes(withDependents(name), CHECKS)) : [];
  return passes(chosen, [...CHECKS, TESTS]) && alone.every(Boolean);
}

function firstFailure(cwd: string, commands: string[]): string | undefined {
  for (const command of commands) {
    const { status, stdout, stderr } = spawnSync(command, {
      cwd,
      shell: true,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (status !== 0) return `$ ${command}\n${stdout}${stderr}`;
  }
  return undefined;
}

function deadLink(fork: string): string | undefined {
  const [fault] = manualPages(fork).flatMap((page) => [...checkLinks(fork, page)]);
  return fault && `${fault.file}: ${fault.cause}`;
}
