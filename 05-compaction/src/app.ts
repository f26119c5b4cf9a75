// The composition root: the one place where the parts are chosen and given what they need.
import type { Options } from "./arguments.ts";
import { Agents } from "./core/agent.ts";
import { Commands } from "./core/command.ts";
import { chooseLlm, keepGoingSettings } from "./core/config.ts";
import { combine } from "./core/feature.ts";
import { type Caller, runTurn, type Send, type Turn } from "./core/loop.ts";
import type { Model } from "./core/model.ts";
import { prepareTurn } from "./core/prepare-turn.ts";
import { Reach } from "./core/reach.ts";
import type { Session } from "./core/session.ts";
import { stamping } from "./core/thinking.ts";
import { toolChooser } from "./core/toolbox.ts";
import { agentCommands } from "./features/agents/index.ts";
import { branchSummariser, compactionCommands } from "./features/compaction/commands.ts";
import { compaction } from "./features/compaction/index.ts";
import { runtimeFacts, workspaceFiles } from "./features/context/index.ts";
import { files } from "./features/files/index.ts";
import { help } from "./features/help/index.ts";
import { mentions } from "./features/mentions/index.ts";
import { modelCommands } from "./features/models/index.ts";
import { permissions } from "./features/permissions/index.ts";
import { profiler } from "./features/profiler/index.ts";
import { contextFiles } from "./features/project/context-files.ts";
import { reloading } from "./features/reload/index.ts";
import { resilience } from "./features/resilience/index.ts";
import { keyRing } from "./features/resilience/keys.ts";
import { sandboxing } from "./features/sandbox/index.ts";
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
import { usage } from "./features/usage/index.ts";
import { web } from "./features/web/index.ts";
import { redact, secretsIn } from "./lib/secrets.ts";
import { anthropic, loadSdk } from "./providers/anthropic.ts";
import { openai } from "./providers/openai.ts";
import { practice } from "./providers/practice.ts";
import { setUp } from "./setup.ts";
import { addComforts } from "./terminal/comforts.ts";
import type { Terminal } from "./terminal/terminal.ts";
import { traced } from "./terminal/trace.ts";
import { settings } from "./wiring/settings.ts";

export type App = Awaited<ReturnType<typeof createApp>>;

export async function createApp(options: Options, terminal: Terminal) {
  const { workspace } = options;
  const { warn } = terminal.screen;
  const { env, config, reading, folders, project, hidden, read, spares } = await setUp(
    options,
    settings,
    terminal,
  );
  const { limits } = config;

  const keys = keyRing(spares, reading, options.now);
  const agents = new Agents(folders.agents_path, reading, (own, choices) => {
    const layers = [keepGoingSettings.parse(config), config.llm, ...own, options.llm, choices];
    return chooseLlm(env, layers, { practice: options.practice, spareKey: keys.spareKey });
  });

  const stored = fileStore(folders.history_path, warn);
  const store = options.session === false ? unsaved(stored) : stored;
  const { cwd, now } = options;
  const history = sessions({ store, agents, defaultAgent: config.default_agent, cwd, now, warn });

  // Every other provider speaks OpenAI's chat completions.
  const providers: Record<string, Model> = { anthropic, practice };
  const provider: Model = (request, stream) =>
    (providers[request.llm.provider] ?? openai)(request, stream);
  const model = stamping(options.trace ? traced(provider, terminal.screen) : provider);

  const library = skillLibrary(folders, project.skillFolders, reading);
  const reach = new Reach(workspace, [...hidden, ...agents.linkedPaths()], library.openFolders);
  const secretsOf = (session: Session) =>
    secretsIn([env, config, session.agent, agents.all(), keys.stored()]);

  const confinement = sandboxing(config.sandbox, reach);
  const commands = new Commands((args, session) => redact(args, secretsOf(session)));
  const features = combine([
    help(commands),
    mentions(reach, limits, (text) => terminal.screen.note(text)),
    permissions(config.tools.permissions, options.yes),

    // Tools.
    files(reach, limits),
    search(reach, limits),
    confinement,
    shell({ env: terminal.host.env, secretsOf, limits, sandbox: confinement.sandbox }),
    web(config, env),

    // Layers of the system prompt, in order. Some bring tools too.
    workspaceFiles(folders, reading),
    options.contextFiles ? contextFiles(workspace, reach, reading) : {},
    skills(library, limits),
    runtimeFacts(options.now),

    // Slash commands.
    agentCommands(agents, history.create),
    sessionCommands(history),
    treeCommands(history, branchSummariser(turnFor)),
    exporting(),
    modelCommands(() => options.models ?? config.enabled_models),
    status(workspace, (session) => toolsFor(session)),
    reloading({ held: { env, config }, read, agents, afterwards: furnish }),
    compactionCommands(config.compaction, turnFor),

    // These wrap the model, outermost first: a summary is retried and paid for like any call.
    compaction(config.compaction),
    resilience(config.retry, keys, options),
    usage(config, options, warn),
    profiler(env.PROFILER_ENABLED, now, (text) => terminal.screen.note(text)),

    // Last, so that it sees whatever the others have added to a message.
    hideSecrets(secretsOf, reach),
  ]);
  const toolsFor = toolChooser(features.tools, options, config.tools.permissions, warn);

  commands.register(features.commands);
  const promptFolders = [folders.prompts_path, ...project.promptFolders];
  commands.register(templates(promptFolders, features.commands, reading, limits));

  function furnish(): void {
    const saveHistory = options.session !== false;
    addComforts(terminal, { workspace, theme: config.theme, commands, saveHistory, secretsOf });
  }
  furnish();

  function turnFor(session: Session, caller: Caller): Turn {
    const tools = toolsFor(session);
    return prepareTurn(caller, { session, model, tools, limits }, features);
  }

  const send: Send = async (session, typed, caller) => {
    const message = await features.input(typed, session);
    return await runTurn(message, turnFor(session, caller));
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
