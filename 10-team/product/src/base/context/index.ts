// What an agent is told about its surroundings. Stable facts go in the system prompt. Facts that
// change, such as the time, go with the user's message, so that the prompt cache is kept.

import type { Feature } from "../../../../src/core/feature.ts";
import type { Options } from "../../cli/arguments.ts";
import { type Folders, fillIn } from "../../config/folders.ts";
import type { Limits } from "../../config/limits.ts";
import { diskCache, type Watch } from "../../lib/disk-cache.ts";
import { findEntry, resolvePath } from "../../lib/paths.ts";
import { isFile } from "../../lib/plain-file.ts";
import type { Reading } from "../../lib/settings.ts";
import { readOrWarn, readTextFile } from "../../lib/text-file.ts";

/** The agent's own prompt, then the workspace's instructions. --system-prompt replaces both. */
export function persona(
  folders: Folders,
  reading: Reading,
  options: Options,
  limits: Limits,
): Feature {
  function textOf(textOrFile: string): string {
    const file = resolvePath(options.typedIn, textOrFile);
    if (textOrFile !== "" && isFile(file)) {
      return readTextFile(file, limits.file_bytes).trim();
    }
    if (!/^\S+\.(md|txt)$/i.test(textOrFile)) return textOrFile;
    throw new Error(`There is no file ${file} for the system prompt. Check the path.`);
  }
  const { systemPrompt, systemPromptText = systemPrompt && textOf(systemPrompt) } = options;
  const more = options.appendSystemPrompt?.map(textOf) ?? [];
  const cached = diskCache<string[]>();

  function readInstructions(watch: Watch): string[] {
    watch(folders.workspace);
    const files = ["BOOTSTRAP.md", "AGENTS.md"].flatMap(
      (name) => findEntry(folders.workspace, name) ?? [],
    );
    files.forEach(watch);
    return files.map((file) => fillIn(readOrWarn(file, reading), folders));
  }

  return {
    stages: { prompt: "persona" },
    prompt({ agent }) {
      if (systemPromptText !== undefined) return [systemPromptText, ...more];
      return [fillIn(agent.persona, folders), ...cached("", readInstructions), ...more];
    },
  };
}

export function runtimeFacts(): Feature {
  return {
    stages: { prompt: "runtime" },
    prompt: ({ agent, cwd }) => [
      `## Runtime\n\nAgent: ${agent.id}\nSystem: ${process.platform}\nWorking folder: ${cwd}`,
    ],
  };
}
