// Memory: notes that are recalled, and the learning that adds to them.

import { join } from "node:path";
import type * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import type { Options } from "../../cli/arguments.ts";
import { parseModel } from "../../config/config.ts";
import type { Asker, OpenFolder } from "../../core/reach.ts";
import { findEntry } from "../../lib/paths.ts";
import { readOrWarn } from "../../lib/text-file.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { type BackgroundOptions, background } from "./background.ts";
import { clearCommands } from "./clear.ts";
import { memoryCommands } from "./commands.ts";
import { memoryFiles } from "./files.ts";
import { learnedFiles } from "./learned.ts";
import type { Payer } from "./learning.ts";
import { learning } from "./learning.ts";
import { noteTools } from "./notes.ts";
import { rememberUser } from "./profiles.ts";
import { memoryPrompt } from "./prompt.ts";
import { recall } from "./recall.ts";
import { retention } from "./retention.ts";
import { memoryRoutes } from "./routes.ts";
import type { Scope, Scopes } from "./scope.ts";
import { scopes } from "./scope.ts";
import { MEMORY_VARIABLES, memorySettings, settingsOf } from "./settings.ts";
import { memoryCommand } from "./subcommand.ts";
import { thinker } from "./think.ts";

const DEFAULTS = join(import.meta.dirname, "default_workspace");

export default defineFeature({
  settings: memorySettings,
  variables: MEMORY_VARIABLES,
  tools: ["forget", "memory_search", "reflect", "remember", "remember_user"],
  defaults: DEFAULTS,
  cli: memoryCommand,
  start: (app) => (app.config.memory.enabled ? memory(app) : []),
});

function memory(app: App<z.infer<z.ZodObject<typeof memorySettings>>>): Feature[] {
  const { workspace, config, folders, reading, agents, limits, engine, now, warn } = app;
  const defaultAgent = () => config.default_agent;
  const all = scopes({ folders, defaultAgent });
  const files = memoryFiles(all, workspace, reading, now);
  const learned = learnedFiles(files);
  const fromEnv = settingsOf(app.env);

  /** Its calls are retried, counted and budgeted like those of any turn. */
  async function mindFor(scope: Scope, { sender, signal, cause }: Payer) {
    const session = await app.sessions.create(scope.agent);
    if (config.memory.model) await session.choose(parseModel(config.memory.model));
    const { model } = engine.turnFor(session, { sender, signal, cause, emit() {} });
    const sops = [workspace, DEFAULTS].flatMap(
      (folder) => findEntry(folder, "MEMORY_SOP.md") ?? [],
    );
    const rules = sops.map((file) => readOrWarn(file, reading));
    return thinker({ model, llm: session.llm, rules, signal });
  }

  const options = {
    scopes: all,
    files,
    learned,
    mindFor,
    folders,
    reading,
    agents,
    limits,
    defaultAgent,
    now,
    warn,
    settings: () => ({ ...fromEnv, ...config.memory }),
    sessionStore: app.sessionStore,
    tellOwner: app.tellOwner,
    longestWait: () =>
      Math.max(
        0,
        ...engine
          .hooks()
          .all("longestPause")
          .map((longest) => longest()),
      ),
    mode: modeOf(app.options, app.terminal),
  };
  const parts = { ...options, learning: learning(options) };
  const commands = [...memoryCommands(parts), ...clearCommands(parts)];
  return [
    {
      tools: [...noteTools(parts), rememberUser(all, files)],
      commands: () => commands,
      routes: memoryRoutes(options),
      openFolders: (asker) => noteFolders(all, asker),
      stop: async () => files.close(),
    },
    memoryPrompt(parts),
    recall(parts),
    background({ ...parts, tidy: retention(parts) }),
  ];
}

/** The file tools reach the speaker's own notes. Axioms are closed, or a page could dictate one. */
function noteFolders(scopes: Scopes, { session, sender }: Asker): OpenFolder[] {
  const { folder } = scopes.of(session.agent.id, sender);
  return ["topics", "projects", "daily-notes"].map((name) => {
    return { folder: `${folder}/${name}`, writable: true, unhides: true };
  });
}

function modeOf(options: Options, { interactive }: Terminal): BackgroundOptions["mode"] {
  if (options.isTest) return "test";
  if (options.command === "server") return "server";
  if (options.session === false) return "unsaved";
  if (options.command !== "chat" || options.print) return "once";
  return interactive ? "chat" : "script";
}
