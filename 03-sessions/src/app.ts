// The composition root: the one place where the parts are chosen and given what they need.
import type { Options } from "./arguments.ts";
import { Agents } from "./core/agent.ts";
import { chooseLlm } from "./core/config.ts";
import { combine } from "./core/feature.ts";
import { runTurn, type Send } from "./core/loop.ts";
import type { Model } from "./core/model.ts";
import { Reach } from "./core/reach.ts";
import type { Session } from "./core/session.ts";
import { stamping } from "./core/thinking.ts";
import { toolChooser } from "./core/toolbox.ts";
import { runtimeFacts, workspaceFiles } from "./features/context/index.ts";
import { files } from "./features/files/index.ts";
import { permissions } from "./features/permissions/index.ts";
import { contextFiles } from "./features/project/context-files.ts";
import { sandboxing } from "./features/sandbox/index.ts";
import { search } from "./features/search/index.ts";
import { hideSecrets } from "./features/secrets/index.ts";
import { fileStore } from "./features/sessions/file-store.ts";
import { sessions } from "./features/sessions/index.ts";
import { unsaved } from "./features/sessions/memory-store.ts";
import { shell } from "./features/shell/index.ts";
import { skills } from "./features/skills/index.ts";
import { skillLibrary } from "./features/skills/library.ts";
import { web } from "./features/web/index.ts";
import { secretsIn } from "./lib/secrets.ts";
import { anthropic, loadSdk } from "./providers/anthropic.ts";
import { practice } from "./providers/practice.ts";
import { setUp } from "./setup.ts";
import type { Terminal } from "./terminal/terminal.ts";
import { traced } from "./terminal/trace.ts";
import { settings } from "./wiring/settings.ts";

export type App = Awaited<ReturnType<typeof createApp>>;

export async function createApp(options: Options, terminal: Terminal) {
  const { workspace } = options;
  const { warn } = terminal.screen;
  const { env, config, reading, folders, project, hidden } = await setUp(
    options,
    settings,
    terminal,
  );
  const { limits } = config;

  const agents = new Agents(folders.agents_path, reading, (own) =>
    chooseLlm(env, [config.llm, ...own], options),
  );

  const stored = fileStore(folders.history_path, warn);
  const store = options.session === false ? unsaved(stored) : stored;
  const { cwd, now } = options;
  const history = sessions({ store, agents, defaultAgent: config.default_agent, cwd, now, warn });

  const providers = { anthropic, practice };
  const provider: Model = (request, stream) => providers[request.llm.provider](request, stream);
  const model = stamping(options.trace ? traced(provider, terminal.screen) : provider);

  const library = skillLibrary(folders, project.skillFolders, reading);
  const reach = new Reach(workspace, [...hidden, ...agents.linkedPaths()], library.openFolders);
  const secretsOf = (session: Session) => secretsIn([env, config, session.agent, agents.all()]);

  const confinement = sandboxing(config.sandbox, reach);
  const features = combine([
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

    // Last, so that it sees whatever the others have added to a message.
    hideSecrets(secretsOf, reach),
  ]);
  const toolsFor = toolChooser(features.tools, options, config.tools.permissions, warn);

  const send: Send = async (session, typed, caller) => {
    const message = await features.input(typed, session);
    const tools = toolsFor(session);
    const system = features.prompt(session, tools);
    const { runTool } = features;
    return await runTurn(message, { ...caller, session, model, system, tools, runTool, limits });
  };

  return { workspace, limits, sessions: history, send, warmUp: loadSdk, stop: features.stop };
}
