// `brine import`: brings in Pi's sessions, or pickle-bot's history.

import { utimesSync } from "node:fs";
import { join } from "node:path";
import { defineFeature } from "../../base/definition.ts";
import { fileStore } from "../../base/sessions/file-store.ts";
import { openStorage } from "../../base/store/storage.ts";
import type { Options } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { coreSettings } from "../../config/config.ts";
import { folderSettings, foldersOf } from "../../config/folders.ts";
import { unknownName } from "../../lib/nearest.ts";
import { foldersWith, resolvePath } from "../../lib/paths.ts";
import type { Terminal } from "../../terminal/terminal.ts";

export default defineFeature({
  cli(program, choose) {
    program
      .command("import")
      .description("bring in Pi's sessions or pickle-bot's history")
      .argument("<path>", "a session file, a folder of them, or a pickle-bot workspace")
      .action((path: string) => choose((options, terminal) => runImport(path, options, terminal)));
  },
});

async function runImport(path: string, options: Options, terminal: Terminal): Promise<number> {
  const { importSessions } = await import("./sessions.ts");
  const { warn } = terminal.screen;
  const { limits, default_agent } = coreSettings;
  const ofStorage: object = Object.assign(
    {},
    ...options.definitions.map((each) => each.storage && each.settings),
  );
  const { config } = readSections(
    { limits, default_agent, ...folderSettings, ...ofStorage },
    options,
    terminal,
  );
  const { agents_path, history_path } = foldersOf(options.workspace, config);
  const ids = [...foldersWith(agents_path, "AGENT.md").map(({ id }) => id), config.default_agent];
  const known = (wanted?: string) => ids.find((id) => id.toLowerCase() === wanted?.toLowerCase());
  const { agent = config.default_agent } = options;
  const usual = known(agent);
  if (!usual) throw new Error(unknownName("agent", agent, ids));

  const files = fileStore(history_path, warn);
  await using storage = await openStorage(config, { options, files, warn });
  const { report, complete } = await importSessions(resolvePath(options.typedIn, path), {
    store: storage.sessions,
    backdate(id, time) {
      // Only files are listed by their time on disk.
      if (storage.sessions === files) utimesSync(join(history_path, `${id}.jsonl`), time, time);
    },
    agentFor: (wanted) => known(wanted) ?? usual,
    longestLine: config.limits.request_bytes,
    warn,
  });
  terminal.screen.write(`${report}\n`);
  return complete ? 0 : 1;
}
