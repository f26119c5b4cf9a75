// Memory: Markdown notes, which are given to the model or recalled, and the learning that adds to them.
// Learning has two steps: reflection turns conversation into observations, and the nightly dream
// merges those into memories, and promotes the most stable to axioms, which are always given.

import { join } from "node:path";
import { defineFeature } from "../../base/definition.ts";
import { lazyRoutes } from "../../http/routes.ts";
import { background, reflectTool } from "./background.ts";
import { clearCommands } from "./clear.ts";
import { memoryCommands } from "./commands.ts";
import { notesForModel } from "./given/index.ts";
import { learner } from "./learning.ts";
import { noteFolders, noteTools } from "./notes.ts";
import { rememberUser } from "./profiles.ts";
import { MEMORY_VARIABLES, memorySettings } from "./settings.ts";
import { openMemory } from "./store.ts";
import { memoryCommand } from "./subcommand.ts";
import { DEFAULT_WORKSPACE } from "./think.ts";

export default defineFeature({
  settings: memorySettings,
  variables: MEMORY_VARIABLES,
  pickleBotNotes: () => ["Notes in memories/ are recalled automatically."],
  tools: ["forget", "memory_search", "reflect", "remember", "remember_user"],
  defaults: DEFAULT_WORKSPACE,
  views: join(import.meta.dirname, "console"),
  cli: memoryCommand,
  async doctor({ config: { memory }, env }) {
    if (!memory.enabled || !memory.embeddings) return [];
    return [(await import("./embeddings/doctor.ts")).settingsCheck(memory.embeddings, env)];
  },
  async liveChecks({ config: { memory }, env }, live) {
    if (!memory.enabled || !memory.embeddings) return [];
    return [(await import("./embeddings/doctor.ts")).liveCheck(memory.embeddings, env, live)];
  },

  start(app) {
    const memory = openMemory(app);
    const learning = learner(app, memory);
    const tools = [
      ...noteTools(app, memory),
      rememberUser(memory),
      reflectTool(app, memory, learning),
    ];
    const commands = [
      ...memoryCommands(app, memory, learning),
      ...clearCommands(app, memory, learning),
    ];
    const ifEnabled = <Item>(items: Item[]) => (app.config.memory.enabled ? items : []);

    return [
      {
        moreTools: () => ifEnabled(tools),
        commands: () => ifEnabled(commands),
        openFolders: (asker) => (app.config.memory.enabled ? noteFolders(memory, asker) : []),
        routes: lazyRoutes(async () => (await import("./routes.ts")).memoryRoutes(app, memory)),
        stop: async () => memory.files.close(),
      },
      {
        routes: lazyRoutes(async () =>
          (await import("./fact-routes.ts")).factRoutes(app, memory, learning),
        ),
      },
      memory.upkeep,
      notesForModel(app, memory),
      background(app, memory, learning),
    ];
  },
});
