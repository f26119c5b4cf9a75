// A feature is how a capability joins the agent without the loop having to know of it.
import type { Platform } from "./channel.ts";
import type { Command } from "./command.ts";
import type { AgentEvent } from "./events.ts";
import type { Answer } from "./inbox.ts";
import type { Turn } from "./loop.ts";
import type { Model, UserMessage } from "./model.ts";
import type { Routes } from "./routes.ts";
import type { Sender } from "./sender.ts";
import type { Session } from "./session.ts";
import { type RunTool, type Tool, textResult } from "./tool.ts";
import { oneOfEach } from "./toolbox.ts";

export interface Feature {
  tools?: Tool[];
  /** Tools that come later, or change. They are asked for at each turn, and should hold still. */
  moreTools?(): Tool[];
  /** Whether a tool of this name may yet come, so that to name it is no mistake. */
  mayBring?(name: string): boolean;
  /** Each turn waits for this before its tools are chosen. */
  ready?(signal: AbortSignal): Promise<void>;
  /** Its slash commands. They are asked for at each use, so they can follow files on disk. */
  commands?(): Command[];
  /** The chat platforms that it can join, under `server`. */
  channels?: Platform[];
  /** Adds its routes to the HTTP API, under `server`. */
  routes?: Routes;
  /** Its layers of the system prompt. They are asked for at each turn, and should hold still. */
  prompt?(session: Session, tools: Tool[], sender: Sender): string[];
  /** Sees every tool call, and may refuse it or change its result. */
  wrapTool?(next: RunTool): RunTool;
  /** Sees every call to the model in a turn, and may change it, repeat it or refuse it. */
  wrapModel?(next: Model, turn: Omit<Turn, "model">): Model;
  /** Sees every event, after the front end has. */
  observe?(event: AgentEvent, session: Session): void;
  /** Sees each of the user's messages before it joins the conversation, and may add to it. */
  input?(
    message: UserMessage,
    session: Session,
    sender: Sender,
  ): UserMessage | Promise<UserMessage>;
  /** Under `server`, sees what a turn came to, and returns the text to send. It may see it twice. */
  output?(answer: Answer): Promise<string>;
  /** Under `server`, is called every two seconds, though never while it is still running. */
  tick?(signal: AbortSignal): Promise<void>;
  /** Lets go of whatever is still running, as the program ends. */
  stop?(): Promise<void>;
}

const runBare: RunTool = async ({ tool, input }, context) => {
  const result = await tool.run(input, context);
  return typeof result === "string" ? textResult(result) : result;
};

/** Many features as one. An earlier feature sees a message, or a call, before a later one. */
export function combine(features: Feature[]) {
  return {
    tools(): Tool[] {
      const all = features.flatMap((each) => [each.tools ?? [], each.moreTools?.() ?? []].flat());
      return oneOfEach(all);
    },
    mayBring: (name: string) => features.some((feature) => feature.mayBring?.(name)),
    commands: () => features.flatMap((feature) => feature.commands?.() ?? []),
    channels: features.flatMap((feature) => feature.channels ?? []),
    routes: features.flatMap((feature) => feature.routes ?? []),
    runTool: features.reduceRight((next, feature) => feature.wrapTool?.(next) ?? next, runBare),

    async ready(signal: AbortSignal): Promise<void> {
      await Promise.all(features.map((feature) => feature.ready?.(signal)));
    },

    prompt(session: Session, tools: Tool[], sender: Sender): string {
      const layers = features.flatMap((feature) => feature.prompt?.(session, tools, sender) ?? []);
      return layers.filter(Boolean).join("\n\n");
    },

    wrapModel(model: Model, turn: Omit<Turn, "model">): Model {
      return features.reduceRight(
        (next, feature) => feature.wrapModel?.(next, turn) ?? next,
        model,
      );
    },

    observe(event: AgentEvent, session: Session): void {
      for (const feature of features) feature.observe?.(event, session);
    },

    async input(typed: UserMessage, session: Session, sender: Sender): Promise<UserMessage> {
      let message = typed;
      for (const feature of features) {
        if (feature.input) message = await feature.input(message, session, sender);
      }
      return message;
    },

    async output(answer: Answer): Promise<string> {
      let { text } = answer;
      for (const feature of features) text = (await feature.output?.({ ...answer, text })) ?? text;
      return text;
    },

    ticks: features.flatMap((feature) => feature.tick ?? []),

    async stop(): Promise<void> {
      for (const feature of features.toReversed()) await feature.stop?.();
    },
  };
}
