// Keeps track of what the worker is running, and writes what happens to the journal.

import { Worker } from "node:worker_threads";
import { describeFailure, type Thrown } from "./failure.ts";
import { type Position, readPlan, write } from "./journal.ts";
import { probe } from "./probe.ts";

const MOST_LOGS = 200;
const PULSE_MS = 100;

export const plan = readPlan();
export const failedTrials = new Set<number>();
let position: Position = { trial: 0 };
let logs = 0;

const watchdog = new Worker(new URL("./watchdog.ts", import.meta.url), { execArgv: [] });
watchdog.unref();
setInterval(() => watchdog.postMessage(position), PULSE_MS).unref();

probe.on("log", (text) => {
  if (logs++ < MOST_LOGS) write(plan.journal, { ...position, type: "log", text });
});

export function begin(next: Position): void {
  position = next;
  logs = 0;
  watchdog.postMessage(position);
  write(plan.journal, { ...position, type: "start" });
}

export function fail(error: Thrown): void {
  failedTrials.add(position.trial);
  write(plan.journal, { ...position, type: "fail", failure: describeFailure(error) });
}
