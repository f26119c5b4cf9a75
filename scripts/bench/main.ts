// `pnpm bench [case]`: each figure is the median of runs that are made in alternation.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { approvals } from "./approvals.ts";
import { crons } from "./crons.ts";
import type { Bench } from "./measure.ts";
import { sessions } from "./sessions.ts";
import { startUp } from "./start-up.ts";

const CASES = new Map([
  ["start-up", startUp],
  ["sessions", sessions],
  ["approvals", approvals],
  ["crons", crons],
]);

const wanted = process.argv.length > 2 ? process.argv.slice(2) : [...CASES.keys()];
const unknown = wanted.find((name) => !CASES.has(name));
if (unknown) {
  console.error(`There is no case "${unknown}". The cases are: ${[...CASES.keys()].join(", ")}.`);
  process.exit(1);
}

const root = resolve(import.meta.dirname, "../..");
const steps = readdirSync(root).filter((name) => /^\d\d-/.test(name));
const bench: Bench = {
  launchers: new Map(steps.sort().map((step) => [step, join(root, step, "bin/brine.js")])),
  scratch: mkdtempSync(join(tmpdir(), "brine-bench-")),
};

console.log(`Node ${process.version}, ${cpus().length} cores, ${cpus()[0]?.model}`);
try {
  for (const name of wanted) await CASES.get(name)?.(bench);
} finally {
  rmSync(bench.scratch, { recursive: true, force: true });
}
