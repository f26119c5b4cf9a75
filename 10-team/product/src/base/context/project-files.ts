// A project's instructions for agents: AGENTS.md or CLAUDE.md, from the outermost folder inward.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { envelope } from "../../../../src/core/envelope.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Reach } from "../../core/reach.ts";
import { diskCache, type Watch } from "../../lib/disk-cache.ts";
import { describeError } from "../../lib/errors.ts";
import { ancestorsOf, findEntry } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import type { Reading } from "../../lib/settings.ts";
import { readOrWarn } from "../../lib/text-file.ts";

export function contextFiles(workspace: string, reach: Reach, reading: Reading): Feature {
  const cached = diskCache<string[]>();

  function contextIn(folder: string, watch: Watch): string[] {
    try {
      watch(folder);
      const file = findEntry(folder, "AGENTS.override.md", "AGENTS.md", "CLAUDE.md");
      if (!file) return [];
      watch(file);
      // These load even in an untrusted project, so a link must not expose the user's other files.
      const real = realPath(file);
      const project = ancestorsOf(folder).find((path) => existsSync(join(path, ".git"))) ?? folder;
      if (!isInside(project, real) || !/\.md$/i.test(real) || reach.hiding()(real)) {
        throw new Error(`${file} is a link to a file that is outside, private or not Markdown.`);
      }
      const text = readOrWarn(file, reading);
      return text ? [envelope("context-file", text, { path: file })] : [];
    } catch (error) {
      reading.warn(`No instructions are read from ${folder}. ${describeError(error)}`);
      return [];
    }
  }

  function readLayer(cwd: string, watch: Watch): string[] {
    // If a link on the way to it is pointed elsewhere, this is another folder.
    watch(cwd);
    const [home, here] = [realPath(workspace), realPath(cwd)];
    // A working folder in the workspace is no part of whatever project holds the workspace.
    const folders = ancestorsOf(here).filter(
      (folder) => !(isInside(home, here) && isInside(folder, home)),
    );
    const files = folders.toReversed().flatMap((folder) => contextIn(folder, watch));
    return files.length > 0 ? [`## Project instructions\n\n${files.join("\n\n")}`] : [];
  }

  return {
    stages: { prompt: "project" },
    // Plain users may not read the working folder.
    prompt: ({ cwd }, _tools, { role }) =>
      role === "user" ? [] : cached(cwd, (watch) => readLayer(cwd, watch)),
  };
}
