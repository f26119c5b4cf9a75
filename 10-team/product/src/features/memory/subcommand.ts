// `brine memory search`: searches the owner's memory from a shell, with no model.

import type { Options, Subcommand } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { coreSettings } from "../../config/config.ts";
import { folderSettings, foldersOf } from "../../config/folders.ts";
import { positive } from "../../lib/flag-parsers.ts";
import { jsonForTerminal } from "../../lib/json.ts";
import { unknownName } from "../../lib/nearest.ts";
import { foldersWith } from "../../lib/paths.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { memoryFiles } from "./files.ts";
import { listed } from "./recall.ts";
import { memoryScopes, OWNER } from "./scope.ts";

type Flags = { top: number; json?: boolean };

export const memoryCommand: Subcommand = (program, choose) => {
  program
    .command("memory")
    .description("use the memory from a shell")
    .command("search")
    .description("find the owner's notes that best match some words")
    .argument("<query...>")
    .option("-k, --top <number>", "how many to show", positive, 5)
    .option("--json", "as JSON")
    .action((words: string[], flags: Flags) => {
      choose((options, terminal) => search(words.join(" "), flags, options, terminal));
    });
};

async function search(query: string, { top, json }: Flags, options: Options, terminal: Terminal) {
  const { limits, default_agent } = coreSettings;
  const { config } = readSections({ limits, default_agent, ...folderSettings }, options, terminal);
  const { workspace, agent = config.default_agent, now } = options;
  const folders = foldersOf(workspace, config);
  const others = foldersWith(folders.agents_path, "AGENT.md").map(({ id }) => id);
  const ids = [config.default_agent, ...others];
  if (!ids.some((id) => id.toLowerCase() === agent.toLowerCase())) {
    throw new Error(unknownName("agent", agent, ids));
  }

  const scopes = memoryScopes(folders, () => config.default_agent);
  const reading = { warn: terminal.screen.warn, maxBytes: config.limits.file_bytes };
  const files = memoryFiles(scopes, workspace, reading, now);
  const hits = await files.search(scopes.named(agent, OWNER), query, top).finally(files.close);
  const fields = hits.map(({ text, path, line, score }) => ({ text, path, line, score }));
  terminal.screen.write(`${json ? jsonForTerminal(fields) : listed(hits)}\n`);
  return 0;
}
