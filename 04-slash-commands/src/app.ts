// The composition root: the one place where the parts are chosen and given what they need.
import * as z from "zod";
import type { Options } from "./arguments.ts";
import { Agents } from "./core/agent.ts";
import { Commands } from "./core/command.ts";
import { chooseLlm, coreSettings, readConfig } from "./core/config.ts";
import { combine } from "./core/feature.ts";
import { foldersOf } from "./core/folders.ts";
import { runTurn, type Send } from "./core/loop.ts";
import type { Model } from "./core/model.ts";
import { Reach } from "./core/reach.ts";
import type { Session } from "./core/session.ts";
import { toolChooser } from "./core/toolbox.ts";
import { agentCommands } from "./features/agents/index.ts";
import { runtimeFacts, workspaceFiles } from "./features/context/index.ts";
import { files } from "./features/files/index.ts";
import { help } from "./features/help/index.ts";
import { mentions } from "./features/mentions/index.ts";
import { modelCommands, modelSettings } from "./features/models/index.ts";
import { permissionSettings, permissions } from "./features/permissions/index.ts";
import { contextFiles } from "./features/project/context-files.ts";
import { openProject } from "./features/project/index.ts";
import { withProjectSettings } from "./features/project/settings.ts";
import { reloading } from "./features/reload/index.ts";
import { sandboxing, sandboxSettings } from "./features/sandbox/index.ts";
import { search } from "./features/search/index.ts";
import { hideSecrets } from "./features/secrets/index.ts";
import { sessionCommands } from "./features/sessions/commands.ts";
import { exporting } from "./features/sessions/export.ts";
import { fileStore } from "./features/sessions/file-store.ts";
import { sessions } from "./features/sessions/index.ts";
import { unsaved } from "./features/sessions/memory-store.ts";
import { treeCommands } from "./features/sessions/tree-commands.ts";
import { shell } from "./features/shell/index.ts";
import { skills } from "./features/skills/index.ts";
import { skillLibrary } from "./features/skills/library.ts";
import { status } from "./features/status/index.ts";
import { templates } from "./features/templates/index.ts";
import { web, webSettings } from "./features/web/index.ts";
import { loadEnv } from "./lib/env.ts";
import { fillFolder } from "./lib/scaffold.ts";
import { secretsIn } from "./lib/secrets.ts";
import { anthropic, loadSdk } from "./providers/anthropic.ts";
import { practice } from "./providers/practice.ts";
import { addComforts } from "./terminal/comforts.ts";
import type { Terminal } from "./terminal/terminal.ts";
import { themeSettings } from "./terminal/theme.ts";
import { traced } from "./terminal/trace.ts";

const settings = z.object({
  ...coreSettings,
  ...permissionSettings,
  ...sandboxSettings,
  ...webSettings,
  ...modelSettings,
  ...themeSettings,
});

export type App = Awaited<ReturnType<typeof createApp>>;

export async function createApp(options: Options, terminal: Terminal) {
  const { workspace } = options;
  const { warn } = terminal.screen;
  const env = loadEnv(terminal.host.env, options.envFiles, warn);
  const userConfig = readConfig(workspace, settings, { env, warn });
  const project = await openProject(options, { ui: terminal.ui, warn });
  const config = withProjectSettings(userConfig, project, settings, warn);
  const { limits } = config;
  const reading = { env, warn, maxBytes: limits.file_bytes };
  const folders = foldersOf(workspace, config);
  const moved = {
    agents: folders.agents_path,
    skills: folders.skills_path,
    prompts: folders.prompts_path,
  };
  fillFolder(workspace, options.template, moved);

  const agents = new Agents(folders.agents_path, reading, (own) =>
    chooseLlm(env, [config.llm, ...own], options),
  );

  const stored = fileStore(folders.history_path, warn);
  const store = options.session === false ? unsaved(stored) : stored;
  const { cwd, now } = options;
  const history = sessions({ store, agents, defaultAgent: config.default_agent, cwd, now, warn });

  const providers = { anthropic, practice };
  const provider: Model = (request, stream) => providers[request.llm.provider](request, stream);
  const model = options.trace ? traced(provider, terminal.screen) : provider;

  const library = skillLibrary(folders, project.skillFolders, reading);
  const hidden = [
    ...options.envFiles,
    folders.agents_path,
    folders.history_path,
    ...project.privatePaths,
  ];
  const reach = new Reach(workspace, hidden, library.openFolders);
  const secretsOf = (session: Session) => secretsIn([env, config, session.agent.llm]);
  terminal.screen.verbose = !/^(false|0|no|off)$/i.test(env.VERBOSE ?? "");

  const confinement = sandboxing(config.sandbox, reach);
  const commands = new Commands();
  const features = combine([
    help(commands),
    mentions(reach, limits, (text) => terminal.screen.note(text)),
    permissions(config.tools.permissions, options.yes),
    files(reach, limits),
    search(reach, limits),
    confinement,
    shell({ env: terminal.host.env, secretsOf, limits, sandbox: confinement.sandbox }),
    web(config, env),
    workspaceFiles(folders, reading),
    options.contextFiles ? contextFiles(workspace, reach, reading) : {},
    skills(library, limits),
    runtimeFacts(options.now),
    agentCommands(agents, history.create),
    sessionCommands(history),
    treeCommands(history),
    exporting(),
    modelCommands(() => options.models ?? config.enabled_models),
    status(workspace, (session) => toolsFor(session)),
    reloading({ held: { env, config }, read: readAgain, agents, afterwards: furnish }),
    // Last, so that it sees whatever the others have added to a message.
    hideSecrets(secretsOf),
  ]);
  const toolsFor = toolChooser(
    features.tools,
    options,
    Object.keys(config.tools.permissions),
    warn,
  );

  commands.register(features.commands);
  commands.register(
    templates([folders.prompts_path, ...project.promptFolders], features.commands, reading),
  );

  function readAgain() {
    const env = loadEnv(terminal.host.env, options.envFiles, warn);
    const userConfig = readConfig(workspace, settings, { env, warn });
    return { env, config: withProjectSettings(userConfig, project, settings, warn) };
  }

  function furnish(): void {
    const saveHistory = options.session !== false;
    addComforts(terminal, { workspace, theme: config.theme, commands, saveHistory, secretsOf });
  }
  furnish();

  const send: Send = async (session, typed, caller) => {
    const message = await features.input(typed, session);
    const tools = toolsFor(session);
    const system = features.prompt(session, tools);
    const { runTool } = features;
    return await runTurn(message, { ...caller, session, model, system, tools, runTool, limits });
  };

  return {
    workspace,
    limits,
    sessions: history,
    commands,
    send,
    warmUp: loadSdk,
    stop: features.stop,
  };
}
