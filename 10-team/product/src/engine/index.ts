// The engine runs turns. It is built first, and features are then added with `add`.

import type { Feature } from "../../../src/core/feature.ts";
import type { Caller, Turn } from "../../../src/core/loop.ts";
import type { Model } from "../../../src/core/model.ts";
import { mayUse } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Tool } from "../../../src/core/tool.ts";
import type { Limits } from "../config/limits.ts";
import { asDelegated } from "../core/delegate.ts";
import { redact } from "../lib/secrets.ts";
import { combine, type Hooks, toolsOf } from "./combine.ts";
import { Commands } from "./command-registry.ts";
import { measureTurn, measuring } from "./measure.ts";
import { createMonitor } from "./monitor.ts";
import { playTurn } from "./play-turn.ts";
import { type ToolChoice, toolChooser } from "./tools.ts";
import { prepareTurn, type Send } from "./turn.ts";

interface Options extends ToolChoice {
  model: Model;
  limits: Limits;
  secretsOf(session: Session): string[];
  now(): Date;
}

export type Engine = ReturnType<typeof createEngine>;

export function createEngine(options: Options) {
  const { model, limits, secretsOf, now, warn } = options;
  const features: Feature[] = [];
  let combined: Hooks | undefined;

  /** The hooks of all the features. Call it at each use, since later features add to it. */
  const hooks = (): Hooks => (combined ??= combine(features));

  const monitor = createMonitor(hooks, now, warn);
  features.push(measuring(monitor));

  function add(...more: Feature[]): void {
    features.push(...more);
    combined = undefined;
  }

  /** Whether a tool comes from an extension, or from a program that embeds Brine. */
  function isAdded(name: string): boolean {
    const added = features.filter((feature) => feature.addedBy);
    return added.flatMap(toolsOf).some((tool) => tool.name === name);
  }

  const { toolsFor, checkFlags } = toolChooser(hooks, isAdded, options);
  const commands = new Commands(hooks, (args, session) => redact(args, secretsOf(session)));

  function turnFor(session: Session, caller: Caller): Turn {
    const all = toolsFor(session, caller.sender);
    const isPermitted = (tool: Tool) => mayUse(caller.sender, tool);
    let tools = all.filter(isPermitted);
    for (const fit of hooks().all("fitTools")) tools = fit(tools, session);
    const forbidden = all.filter((tool) => !isPermitted(tool));
    return prepareTurn(caller, { session, model, tools, forbidden, limits }, hooks());
  }

  const answer: Send = (session, typed, caller) => {
    const { sender, signal } = caller;
    const start = { session, sender, signal, cause: typed?.traceparent };
    return measureTurn(monitor, start, async (measured) => {
      const message = typed && (await hooks().input(typed, session, sender));
      measured.message = message;
      return await playTurn(message, turnFor(session, { ...caller, cause: "message" }), monitor);
    });
  };

  /** Every turn starts here, whichever front end its message came from. */
  const send: Send = async (session, typed, caller) => {
    await hooks().ready(caller.signal);
    const wrapped = hooks()
      .all("wrapSend")
      .reduceRight((next, wrap) => wrap(next), answer);
    return await wrapped(asDelegated(session, caller.sender), typed, caller);
  };

  /** Call it once, after the last feature has been added. */
  async function start(): Promise<void> {
    checkFlags();
    for (const started of hooks().all("started")) await started();
  }

  return {
    add,
    start,
    hooks,
    /** The hooks as they would be with no extension. */
    builtIn: () => combine(features.filter(({ addedBy }) => addedBy !== "extension")),
    isAdded,
    commands,
    monitor,
    toolsFor,
    turnFor,
    send,
  };
}
