// The one file that vitest runs. It loads the tests of each trial into a suite of their own.

import { readFileSync } from "node:fs";
import { registerHooks, stripTypeScriptTypes } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe } from "vitest";
import { begin, fail, plan } from "./progress.ts";

// The trials have nearly all their files in common, and stripping types is most of a file's load.
const stripped = new Map<string, string>();
registerHooks({
  load(url, context, next) {
    if (!/\/trial-\d+\/.*\.ts$/.test(url)) return next(url, context);
    const code = readFileSync(new URL(url), "utf8");
    if (!stripped.has(code)) stripped.set(code, stripTypeScriptTypes(code));
    return { format: "module", source: stripped.get(code), shortCircuit: true };
  },
});

for (const [trial, { folder }] of plan.trials.entries()) {
  describe(String(trial), async () => {
    begin({ trial });
    await import(pathToFileURL(join(folder, "exercise/stages.test.ts")).href).catch(fail);
  });
}
