// `brine memory search`.

import type { Subcommand } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { coreSettings } from "../../config/config.ts";
import { folderSettings, foldersOf } from "../../config/folders.ts";
import { positive } from "../../lib/flag-parsers.ts";
import { unknownName } from "../../lib/nearest.ts";
import { foldersWith } from "../../lib/paths.ts";

export const memoryCommand: Subcommand = (program, choose) => {
  program
    .command("memory")
    .description("use the memory from a shell")
    .command("search")
    .description("find the owner's notes that best match some words")
    .argument("<query...>")
    .option("-k, --top <number>", "how many to show", positive, 5)
    .option("--json", "as JSON")
    .action((words: string[], { top: most, json }: { top: number; json?: boolean }) => {
      choose(async (options, terminal) => {
        const { searchMemory } = await import("./cli.ts");
        const shape = {
          limits: coreSettings.limits,
          default_agent: coreSettings.default_agent,
          ...folderSettings,
        };
        const { config } = readSections(shape, options, terminal);
        const folders = foldersOf(options.workspace, config);
        const { default_agent: defaultAgent, limits } = config;
        const { agent = defaultAgent, now } = options;
        const ids = [
          defaultAgent,
          ...foldersWith(folders.agents_path, "AGENT.md").map(({ id }) => id),
        ];
        if (!ids.some((id) => id.toLowerCase() === agent.toLowerCase())) {
          throw new Error(unknownName("agent", agent, ids));
        }
        const reading = { warn: terminal.screen.warn, maxBytes: limits.file_bytes };
        const search = { query: words.join(" "), most, json, agent, defaultAgent };
        terminal.screen.write(`${await searchMemory({ ...search, folders, reading, now })}\n`);
        return 0;
      });
    });
};
