// Holds the extensions that are loaded, and calls their handlers, in order.
import { AsyncLocalStorage } from "node:async_hooks";
import { join } from "node:path";
import * as z from "zod";
import type { Caller } from "../../../../src/core/loop.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Tool, ToolContext } from "../../../../src/core/tool.ts";
import { piShapes } from "../../compat/pi-shapes.ts";
import { toolMaker } from "../../compat/pi-tools.ts";
import type { PiEvent } from "../../compat/pi-types.ts";
import { describeError } from "../../lib/errors.ts";
import { isMap } from "../../lib/json.ts";
import { redact, redactAll } from "../../lib/secrets.ts";
import { contextOf } from "./context.ts";
import { type EventName, type Events, RESULTS, type ResultOf } from "./events.ts";
import type { Front, Parts } from "./parts.ts";
import { unlessStopped } from "./patience.ts";
import type { ExtensionCommand, ExtensionContext, ExtensionTool } from "./types.ts";
import { Visits } from "./visits.ts";

export interface Extension {
  file: string;
  handlers: { type: string; run(event: object, ctx: ExtensionContext): unknown }[];
  tools: Map<string, { tool: Tool; definition: ExtensionTool }>;
  commands: Map<string, ExtensionCommand>;
  /** Over when every tool that it has registered is ready. */
  registering: Promise<unknown>;
}

/** For whom, and in which session, an extension's code is running. */
export interface Scope extends Pick<Caller, "sender" | "ui" | "signal"> {
  session?: Session;
  /** While this is there, notices are gathered in it, to be the reply. */
  notices?: string[];
}

/** It may throw, which counts as the handler's fault. True means that no other is to be called. */
type Take<Name extends EventName> = (result?: ResultOf<Name>) => unknown;

export class Host {
  extensions: Extension[] = [];
  readonly front: Front;
  readonly parts: () => Parts;
  readonly visits: Visits = new Visits(this);
  /** A server has many sessions at once. This is how `sendUserMessage` knows which is meant. */
  readonly scopes = new AsyncLocalStorage<Scope>();
  readonly toolMaker = toolMaker((event, context) => this.#progress(event, context));

  constructor(front: Front, parts: () => Parts) {
    this.front = front;
    this.parts = parts;
  }

  handles(type: string): boolean {
    return this.extensions.some(({ handlers }) => handlers.some((each) => each.type === type));
  }

  /** `eventFor` is asked for each handler, so that it can show what earlier ones have changed. */
  async emit<Name extends EventName>(
    type: Name,
    scope: Scope,
    eventFor: () => Events[Name],
    take?: Take<Name>,
  ): Promise<void> {
    for (const { file, handlers } of this.extensions) {
      for (const { run } of handlers.filter((each) => each.type === type)) {
        try {
          const event = Object.assign(eventFor(), { type });
          const given = await this.call(scope, (ctx) => run(event, ctx));
          if ((await take?.(resultOf(type, given))) === true) return;
        } catch (error) {
          const said = this.report(file, type, error);
          // A guard that could not decide has not said yes.
          if (type === "tool_call")
            throw new Error(`Not run: an extension's check failed. ${said}`);
        }
      }
    }
  }

  async call<Result>(
    scope: Scope,
    work: (ctx: ExtensionContext) => Result | Promise<Result>,
  ): Promise<Result> {
    const running = this.scopes.run(scope, async () => await work(contextOf(this, scope)));
    return await unlessStopped(running, scope.signal);
  }

  /** Returns the cause, which is safe to show. */
  report(extensionPath: string, event: string, cause: unknown): string {
    const error = redact(describeError(cause), this.front.secrets());
    const what = event === "load" ? "is not used" : `failed at ${event}`;
    this.front.warn(`The extension ${extensionPath} ${what}. ${error}`);
    this.front.emit({ type: "extension_error", extensionPath, event, error });
    return error;
  }

  /** What an extension adds is filtered like anything else. */
  filtered<Value>(value: Value, session?: Session): Value {
    return redactAll(value, this.front.secrets(session));
  }

  shapes(session: Session) {
    return piShapes(session.llm, this.parts().config.prices);
  }

  fileOf(id: string): string | undefined {
    const { isSaved, sessionFolder } = this.parts();
    return isSaved ? join(sessionFolder, `${id}.jsonl`) : undefined;
  }

  #progress(given: PiEvent, context: ToolContext): void {
    const event = this.filtered(given, context.session);
    if (!context.sender.delegate) this.front.emit(event);
    if (event.type === "tool_execution_update") this.visits.tell(context, event.type, event);
  }
}

/** `() => list.push(x)` returns a number without meaning to, so only an object is a result. */
function resultOf<Name extends EventName>(type: Name, given: unknown) {
  const schema: z.ZodType | null = RESULTS[type];
  if (!schema || !isMap(given)) return undefined;
  const { data, error } = schema.safeParse(given);
  if (error) throw new Error(`What it returned cannot be used.\n${z.prettifyError(error)}`);
  return data as ResultOf<Name>;
}
