// Asks knip for the files, exports and dependencies that nothing uses.

import { fileURLToPath } from "node:url";
import * as z from "zod";
import type { Step } from "../course.ts";
import type { Fault } from "./fault.ts";
import { runNode } from "./run-node.ts";

const KNIP = fileURLToPath(new URL("../../../node_modules/knip/bin/knip.js", import.meta.url));

const findingSchema = z.object({ name: z.string(), line: z.number().optional() });
const findingsSchema = z.array(z.union([findingSchema, z.array(findingSchema)]));
const reportSchema = z.object({
  issues: z.array(z.object({ file: z.string() }).catchall(findingsSchema)),
});

const UNUSED_EXPORT = { problem: "Unused export", fix: "Remove `export`, or the code itself." };
const UNUSED_PACKAGE = { problem: "Unused dependency", fix: "Remove it from this step." };
/** By knip's name for each kind of finding. */
const ADVICE: Record<string, { problem: string; fix: string }> = {
  files: { problem: "Unused file", fix: "Move it to the step that first needs it." },
  exports: UNUSED_EXPORT,
  types: UNUSED_EXPORT,
  dependencies: UNUSED_PACKAGE,
  devDependencies: UNUSED_PACKAGE,
  unlisted: { problem: "Unlisted dependency", fix: "Add it to this step's package.json." },
  unresolved: { problem: "Unresolved import", fix: "Correct the path." },
};

export async function checkUnused(root: string, only: Step | undefined): Promise<Fault[]> {
  const scope = only ? ["--workspace", only.name] : [];
  const { succeeded, output, complaint } = await runNode(root, [KNIP, "--reporter=json", ...scope]);
  const faults = readFaults(output);
  if (succeeded || faults.length > 0) {
    return faults.filter(({ file }) => !only || file.startsWith(only.name));
  }
  return [
    {
      file: "knip.jsonc",
      cause: `knip failed:\n${complaint || output}`,
      fix: "Run `pnpm install`, then `pnpm exec knip` to see more.",
    },
  ];
}

function readFaults(output: string): Fault[] {
  const report = output.split("\n").find((line) => line.startsWith('{"issues"'));
  if (!report) return [];
  const faults: Fault[] = [];
  for (const { file, ...kinds } of reportSchema.parse(JSON.parse(report)).issues) {
    for (const [kind, findings] of Object.entries(kinds)) {
      const fallback = { problem: `knip reports "${kind}"`, fix: "See `pnpm exec knip`." };
      const { problem, fix } = ADVICE[kind] ?? fallback;
      for (const { name, line } of findings.flat()) {
        faults.push({ file, line, cause: `${problem}: ${name}.`, fix });
      }
    }
  }
  return faults;
}
