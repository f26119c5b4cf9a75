// The one file that vitest runs: a test for each run of each task. `npm test` does not match its name.

import { expect, inject, test } from "vitest";
import { applyEnvFile } from "../src/workspace/env-file/apply.ts";
import { findTasks } from "./find-tasks.ts";
import { runsOf } from "./runner.ts";

const plan = inject("plan");
const interrupt = new AbortController();
const channel = new BroadcastChannel(inject("interruptChannel"));
channel.onmessage = () => interrupt.abort();
channel.unref();

// A proxy's certificate has to be trusted in the thread that makes the requests.
applyEnvFile(plan.origin, process.env, () => {});

// A run is scored by whether its check throws, and a soft assertion would not.
expect.soft = expect;

for (const { title, run } of runsOf(plan, await findTasks(), interrupt.signal)) {
  test.concurrent(title, async ({ task }) => {
    task.meta.progress = await run();
  });
}
