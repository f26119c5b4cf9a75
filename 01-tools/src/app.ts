// The composition root: the one place where the parts are chosen and given what they need.
import { join } from "node:path";
import type { Options } from "./arguments.ts";
import { Agents } from "./core/agent.ts";
import { chooseLlm } from "./core/config.ts";
import { combine } from "./core/feature.ts";
import { runTurn, type Send } from "./core/loop.ts";
import type { Model } from "./core/model.ts";
import { Reach } from "./core/reach.ts";
import { Session } from "./core/session.ts";
import { toolChooser } from "./core/toolbox.ts";
import { files } from "./features/files/index.ts";
import { permissions } from "./features/permissions/index.ts";
import { sandboxing } from "./features/sandbox/index.ts";
import { search } from "./features/search/index.ts";
import { hideSecrets } from "./features/secrets/index.ts";
import { shell } from "./features/shell/index.ts";
import { web } from "./features/web/index.ts";
import { secretsIn } from "./lib/secrets.ts";
import { anthropic, loadSdk } from "./providers/anthropic.ts";
import { practice } from "./providers/practice.ts";
import { setUp } from "./setup.ts";
import type { Terminal } from "./terminal/terminal.ts";
import { traced } from "./terminal/trace.ts";
import { settings } from "./wiring/settings.ts";

export async function createApp(options: Options, terminal: Terminal) {
  const { workspace } = options;
  const { warn } = terminal.screen;
  const { env, config, reading } = await setUp(options, settings, terminal);
  const { limits } = config;

  const agents = new Agents(join(workspace, "agents"), reading, (own) =>
    chooseLlm(env, [config.llm, ...own], options),
  );

  const providers = { anthropic, practice };
  const provider: Model = (request, stream) => providers[request.llm.provider](request, stream);
  const model = options.trace ? traced(provider, terminal.screen) : provider;

  const reach = new Reach(workspace, [...options.envFiles, ...agents.linkedPaths()]);
  const secretsOf = (session: Session) => secretsIn([env, config, session.agent, agents.all()]);

  const confinement = sandboxing(config.sandbox, reach);
  const features = combine([
    permissions(config.tools.permissions, options.yes),
    files(reach, limits),
    search(reach, limits),
    confinement,
    shell({ env: terminal.host.env, secretsOf, limits, sandbox: confinement.sandbox }),
    web(config, env),
    // Last, so that it sees whatever the others have added to a message.
    hideSecrets(secretsOf, reach),
  ]);
  const toolsFor = toolChooser(features.tools, options, config.tools.permissions, warn);

  async function openSession(choice: { agent?: string }): Promise<Session> {
    return new Session(agents.load(choice.agent ?? config.default_agent), options.cwd);
  }

  const send: Send = async (session, typed, caller) => {
    const message = await features.input(typed, session);
    const tools = toolsFor(session);
    const system = session.agent.persona;
    const { runTool } = features;
    return await runTurn(message, { ...caller, session, model, system, tools, runTool, limits });
  };

  return { workspace, limits, openSession, send, warmUp: loadSdk, stop: features.stop };
}
