// A thread that ends the worker when its main thread is in a loop that no timer can interrupt.

import { Session } from "node:inspector";
import { parentPort } from "node:worker_threads";
import { linesIn } from "./failure.ts";
import { type Position, readPlan, write } from "./journal.ts";

/** Loading the libraries takes seconds of honest work. */
const LOADING_MS = 15_000;
const BLOCKED_MS = 60_000;
const message = "The code ran on and on without a pause. Look for a loop that never ends.";

const { journal, limitMs } = readPlan();
const parent = process.ppid;
const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const pulse = (position: Position) => ({ position, cpu: cpuMs(), time: performance.now() });
let last = pulse({ trial: 0 });
parentPort?.on("message", (position: Position) => {
  last = pulse(position);
});

// Processor time, unlike the clock, does not run out because the machine is busy.
const watching = setInterval(() => {
  if (process.ppid !== parent) process.kill(process.pid, "SIGKILL");
  const limit = last.position.test === undefined ? LOADING_MS : limitMs;
  if (cpuMs() - last.cpu < limit && performance.now() - last.time < BLOCKED_MS) return;
  clearInterval(watching);
  findLoop();
  setTimeout(giveUp, 2000, "");
}, 100);

/** Steps through the main thread with the debugger, until it is in the program's own code. */
function findLoop(): void {
  const session = new Session();
  const urls = new Map<string, string>();
  session.connectToMainThread();
  session.on("Debugger.scriptParsed", ({ params }) => urls.set(params.scriptId, params.url));
  session.on("Debugger.paused", ({ params }) => {
    const frames = params.callFrames.map(({ location }) => {
      return `${urls.get(location.scriptId)}:${location.lineNumber + 1}`;
    });
    // The outermost frame is the likeliest to hold the loop.
    const stack = frames.reverse().join("\n");
    if (linesIn(stack).sourceLine) giveUp(stack);
    else session.post("Debugger.stepInto");
  });
  session.post("Debugger.enable");
  session.post("Debugger.pause");
}

function giveUp(stack: string): void {
  const failure = { kind: "stuck", message, sourceLine: linesIn(stack).sourceLine } as const;
  write(journal, { ...last.position, type: "fail", failure });
  process.kill(process.pid, "SIGKILL");
}
