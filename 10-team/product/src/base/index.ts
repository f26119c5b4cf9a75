// The base: what every Brine has. Unlike a feature, none of it can be removed.

import { join } from "node:path";
import type { Feature } from "../../../src/core/feature.ts";
import { PRODUCT_FOLDER } from "../lib/installation.ts";
import { live } from "../lib/live.ts";
import { terminalAsChannel } from "../terminal/channel.ts";
import { agentCommands } from "./agents/index.ts";
import { allowance } from "./allowance/index.ts";
import type { App } from "./app.ts";
import { branchSummariser, compactionCommands } from "./compaction/commands.ts";
import { compaction } from "./compaction/index.ts";
import { persona, runtimeFacts } from "./context/index.ts";
import { contextFiles } from "./context/project-files.ts";
import { defineFeature } from "./definition.ts";
import { family } from "./family/index.ts";
import { files } from "./files/index.ts";
import { lookAlikeNames } from "./files/names.ts";
import { help } from "./help/index.ts";
import type {} from "./hooks.ts";
import { chatLog } from "./log/index.ts";
import { mentions } from "./mentions/index.ts";
import { modelCommands } from "./models/index.ts";
import { outsideText } from "./outside/index.ts";
import { packageCommands, packageFolders } from "./packages/index.ts";
import { reloading } from "./reload/index.ts";
import { resilience } from "./resilience/index.ts";
import { adminCommand } from "./roles/admin.ts";
import { channelHint, roles } from "./roles/index.ts";
import { routingCommands } from "./routing/commands.ts";
import { search } from "./search/index.ts";
import { hideSecrets } from "./secrets/index.ts";
import { sensitiveFiles } from "./sensitive-files/index.ts";
import { sessionCommands } from "./sessions/commands.ts";
import { exporting } from "./sessions/export.ts";
import { treeCommands } from "./sessions/tree-commands.ts";
import { shell } from "./shell/index.ts";
import { skills } from "./skills/index.ts";
import { status } from "./status/index.ts";
import { stuck } from "./stuck/index.ts";
import { time } from "./time/index.ts";
import { usageCommand } from "./usage/cli.ts";
import { usage } from "./usage/index.ts";

export const base = defineFeature({
  start: (app) => [
    ...guards(app),
    ...tools(app),
    ...prompt(app),
    ...commands(app),
    ...modelCalls(app),
    chatLog(app),
  ],
  defaults: join(PRODUCT_FOLDER, "default_workspace"),
  tools: [
    "bash",
    "check_background",
    "edit",
    "glob",
    "grep",
    "load_skill",
    "ls",
    "message_person",
    "read",
    "set_timezone",
    "write",
  ],
  cli(program, choose) {
    usageCommand(program, choose);
    packageCommands(program, choose);
  },
});

function guards(app: App): Feature[] {
  const { engine, reach, consent, secretsOf } = app;
  return [
    ...hideSecrets(secretsOf),
    roles(),
    lookAlikeNames(reach, engine.isAdded),
    sensitiveFiles(app),
    ...outsideText(app),
    consent.feature,
  ];
}

function tools(app: App): Feature[] {
  const { options, resources } = app;
  return [
    files(app),
    search(app),
    shell(app),
    mentions(app),
    { openFolders: () => packageFolders(options, resources) },
  ];
}

function prompt({
  options,
  workspace,
  folders,
  reading,
  reach,
  limits,
  skills: library,
}: App): Feature[] {
  return [
    persona(folders, reading, options, limits),
    options.contextFiles ? contextFiles(workspace, reach, reading) : {},
    skills(library, limits),
    runtimeFacts(),
    channelHint(),
  ];
}

/** In the order that /help lists them. */
function commands(app: App): Feature[] {
  const { options, workspace, config, engine, agents, sessions, routing, runtime, people } = app;
  engine.commands.register(app.templates);
  return [
    help(engine.commands),
    agentCommands(agents, sessions.create),
    sessionCommands(app),
    treeCommands(sessions, branchSummariser(engine.turnFor)),
    exporting(app),
    modelCommands(() => options.models ?? config.enabled_models),
    status(workspace, engine.toolsFor),
    time(app),
    reloading(app),
    compactionCommands(
      live(() => config.compaction),
      engine.turnFor,
    ),
    app.stopping.feature,
    options.chat ? terminalAsChannel(app.terminal, app) : {},
    routingCommands(routing, runtime, agents),
    adminCommand(people, runtime),
    ...family(app),
  ];
}

function modelCalls(app: App): Feature[] {
  const { options, config, keys, now } = app;
  return [
    stuck(),
    compaction(
      live(() => config.compaction),
      now,
    ),
    allowance(app),
    resilience(
      live(() => config.retry),
      keys,
      options,
    ),
    usage(app),
  ];
}
