// `pnpm bench [case]`: each figure is the median of runs that are made in alternation.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { approvals } from "./approvals.ts";
import { crash } from "./crash/index.ts";
import { crons } from "./crons.ts";
import { documents } from "./documents.ts";
import { limits } from "./limits.ts";
import type { Bench } from "./measure.ts";
import { notes } from "./notes.ts";
import { prompt } from "./prompt.ts";
import { recall } from "./recall.ts";
import { recallSpeed } from "./recall-speed.ts";
import { oneShot, resume, rounds } from "./replies.ts";
import { crowd } from "./server/crowd.ts";
import { growth } from "./server/growth.ts";
import { idle } from "./server/idle.ts";
import { soak } from "./server/soak.ts";
import { sessionSearch } from "./session-search.ts";
import { sessions } from "./sessions.ts";
import { startUp } from "./start-up.ts";
import { undo } from "./undo.ts";
import { usage } from "./usage.ts";
import { workers } from "./workers.ts";

const CASES = new Map([
  ["start-up", startUp],
  ["one-shot", oneShot],
  ["rounds", rounds],
  ["resume", resume],
  ["prompt", prompt],
  ["sessions", sessions],
  ["session-search", (bench: Bench) => sessionSearch(bench, ...numbersAfter("session-search"))],
  ["approvals", approvals],
  ["crons", crons],
  ["undo", undo],
  ["documents", (bench: Bench) => documents(bench, ...numbersAfter("documents"))],
  ["usage", (bench: Bench) => usage(bench, ...numbersAfter("usage"))],
  ["recall", (bench: Bench) => recall(bench, data)],
  ["recall-speed", recallSpeed],
  ["notes", (bench: Bench) => notes(bench, ...numbersAfter("notes"))],
  ["workers", workers],
  ["idle", idle],
  ["crowd", (bench: Bench) => crowd(bench, ...numbersAfter("crowd"))],
  ["growth", growth],
  ["soak", (bench: Bench) => soak(bench, ...numbersAfter("soak"))],
  ["limits", limits],
  ["crash", (bench: Bench) => crash(bench, ...numbersAfter("crash"))],
]);

const words = process.argv.slice(2);
const isNumber = (word: string) => /^\d+$/.test(word);
const typed = words.filter((word) => !isNumber(word));

/** Those that follow a case's name, as in `soak 100000`, or `crash 200 1` for kills and a seed. */
function numbersAfter(name: string): number[] {
  const rest = words.includes(name) ? words.slice(words.indexOf(name) + 1) : [];
  const end = rest.findIndex((word) => !isNumber(word));
  return rest.slice(0, end === -1 ? undefined : end).map(Number);
}

// What follows `recall` is the path of its conversations, unless it is another case.
const path = typed.find((word, index) => typed[index - 1] === "recall" && !CASES.has(word));
const data: string | undefined = path && resolve(process.env.INIT_CWD ?? ".", path);
if (data && !existsSync(data)) {
  console.error(`There is nothing at ${data}. Check the path.`);
  process.exit(1);
}
const wanted = typed.length > 0 ? typed.filter((word) => word !== path) : [...CASES.keys()];
const unknown = wanted.find((name) => !CASES.has(name));
if (unknown) {
  console.error(`There is no case "${unknown}". The cases are: ${[...CASES.keys()].join(", ")}.`);
  process.exit(1);
}

const bench: Bench = { scratch: mkdtempSync(join(tmpdir(), "brine-bench-")) };

console.log(`Node ${process.version}, ${cpus().length} cores, ${cpus()[0]?.model}`);
try {
  for (const name of wanted) await CASES.get(name)?.(bench);
} finally {
  rmSync(bench.scratch, { recursive: true, force: true });
}
