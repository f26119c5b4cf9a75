// The entry point of `pnpm evals`.

import { INTERRUPTED } from "../src/lib/errors.ts";
import { evals } from "./command.ts";
import { inVitest, SIGNALS } from "./in-vitest.ts";

/** How long the runs get to stop. Only a check in an endless loop needs more than a moment. */
const GRACE_MS = 10_000;

const interrupt = new AbortController();
for (const name of SIGNALS) {
  process.on(name, () => {
    interrupt.abort();
    setTimeout(() => process.exit(INTERRUPTED), GRACE_MS).unref();
  });
}
// The pipe has closed, as after `| head`. Nobody would see the scores, so spend no more.
for (const output of [process.stdout, process.stderr]) output.on("error", () => interrupt.abort());

process.exitCode = await evals(process, inVitest, interrupt.signal);
