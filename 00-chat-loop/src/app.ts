// The composition root: the one place where the parts are chosen and given what they need.
import { join } from "node:path";
import * as z from "zod";
import type { Options } from "./arguments.ts";
import { Agents } from "./core/agent.ts";
import { chooseLlm, coreSettings } from "./core/config.ts";
import { runTurn, type Send } from "./core/loop.ts";
import type { Model } from "./core/model.ts";
import { Session } from "./core/session.ts";
import { anthropic, loadSdk } from "./providers/anthropic.ts";
import { practice } from "./providers/practice.ts";
import { setUp } from "./setup.ts";
import type { Terminal } from "./terminal/terminal.ts";
import { traced } from "./terminal/trace.ts";

export async function createApp(options: Options, terminal: Terminal) {
  const { workspace } = options;
  const { env, config, reading } = await setUp(options, z.object(coreSettings), terminal);
  const { limits } = config;

  const agents = new Agents(join(workspace, "agents"), reading, (own) =>
    chooseLlm(env, [config.llm, ...own], options),
  );

  const providers = { anthropic, practice };
  const provider: Model = (request, stream) => providers[request.llm.provider](request, stream);
  const model = options.trace ? traced(provider, terminal.screen) : provider;

  async function openSession(choice: { agent?: string }): Promise<Session> {
    return new Session(agents.load(choice.agent ?? config.default_agent));
  }

  const send: Send = async (session, message, caller) => {
    const system = session.agent.persona;
    return await runTurn(message, { ...caller, session, model, system });
  };

  return { workspace, limits, openSession, send, warmUp: loadSdk };
}
