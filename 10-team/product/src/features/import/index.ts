// `brine import`: brings in Pi's sessions, or pickle-bot's history.

import { defineFeature } from "../../base/definition.ts";
import { COMMAND } from "../../lib/name.ts";
import { resolvePath } from "../../lib/paths.ts";

export default defineFeature({
  pickleBotNotes: ({ workspace, hasHistory }) => [
    hasHistory && `Its history shows only after \`${COMMAND} import "${workspace}"\`.`,
  ],
  cli(program, choose) {
    program
      .command("import")
      .description("bring in Pi's sessions or pickle-bot's history")
      .argument("<path>", "a session file, a folder of them, or a pickle-bot workspace")
      .action((path: string) =>
        choose(async (options, terminal) => {
          const { runImport } = await import("./sessions.ts");
          return await runImport(resolvePath(options.typedIn, path), options, terminal);
        }),
      );
  },
});
