// A project's instructions for agents: AGENTS.md or CLAUDE.md, from the outermost folder inward.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { envelope } from "../../../../src/core/envelope.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Reach } from "../../core/reach.ts";
import { describeError } from "../../lib/errors.ts";
import { ancestorsOf, findEntry } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import type { Reading } from "../../lib/settings.ts";
import { readOrWarn } from "../../lib/text-file.ts";

export function contextFiles(workspace: string, reach: Reach, reading: Reading): Feature {
  function contextIn(folder: string): string[] {
    try {
      const file = findEntry(folder, "AGENTS.override.md", "AGENTS.md", "CLAUDE.md");
      if (!file) return [];
      // These load without trust, so a link in a cloned repository must not fetch our files.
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

  return {
    stages: { prompt: "project" },
    prompt({ cwd }, _tools, { role }) {
      // These are files of the working folder, which is closed to plain users.
      if (role === "user") return [];
      // A working folder in the workspace is no part of whatever project holds the workspace.
      const home = realPath(workspace);
      const folders = ancestorsOf(realPath(cwd)).filter(
        (folder) => !(isInside(home, realPath(cwd)) && isInside(folder, home)),
      );
      const files = folders.toReversed().flatMap(contextIn);
      return files.length > 0 ? [`## Project instructions\n\n${files.join("\n\n")}`] : [];
    },
  };
}
