// Records each step's demo, by running it.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Recording } from "../../../scripts/demo/recording.ts";
import { temporaryFolder } from "../../../scripts/steps/files.ts";
import { highlightFile, type Line } from "./highlight.ts";
import { ROOT, SiteError } from "./repository.ts";

/** What a replay's page fetches. */
export interface Replay extends Omit<Recording, "sources"> {
  sources: { path: string; lines: Line[] }[];
}

export function recordReplays(steps: string[]): Replay[] {
  using folder = temporaryFolder();
  const command = [join(ROOT, "scripts/demo/record.ts"), folder.path, ...steps];
  const { status, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  if (status !== 0) throw new SiteError(`The demos could not be recorded. ${stderr.trim()}`);

  return steps.map((step) => {
    const recording: Recording = JSON.parse(
      readFileSync(join(folder.path, `${step}.json`), "utf8"),
    );
    const sources = Object.entries(recording.sources).map(([path, text]) => ({
      path,
      lines: highlightFile(path, text),
    }));
    return { ...recording, sources };
  });
}
