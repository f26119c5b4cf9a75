// Holds the extensions that are loaded, and calls their handlers, in order.

import { AsyncLocalStorage } from "node:async_hooks";
import { join } from "node:path";
import * as z from "zod";
import type { Caller } from "../../../../src/core/loop.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Tool, ToolContext } from "../../../../src/core/tool.ts";
import { piShapes } from "../../compat/pi-shapes.ts";
import { toolMaker } from "../../compat/pi-tools.ts";
import type { PiEvent } from "../../compat/pi-types.ts";
import type { Hooks } from "../../engine/combine.ts";
import { describeError } from "../../lib/errors.ts";
import { isMap } from "../../lib/json.ts";
import { redact, redactAll } from "../../lib/secrets.ts";
import type { App } from "../app.ts";
import { contextOf } from "./context.ts";
import { type EventName, type Events, RESULTS, type ResultOf } from "./events.ts";
import type { Front } from "./front.ts";
import { SessionStates } from "./sessions.ts";
import { unlessStopped } from "./timeouts.ts";
import type { ExtensionCommand, ExtensionContext, ExtensionTool } from "./types.ts";

export interface Extension {
  file: string;
  handlers: { type: string; run(event: object, ctx: ExtensionContext): unknown }[];
  tools: Map<string, { tool: Tool; definition: ExtensionTool }>;
  commands: Map<string, ExtensionCommand>;
  /** Resolves when every tool that the extension has registered is ready. */
  registering: Promise<unknown>;
}

/** The sender and session for which an extension's code is running. */
export interface Scope extends Pick<Caller, "sender" | "ui" | "signal"> {
  session?: Session;
  /** If set, `ui.notify` adds to this list, which then becomes the reply. */
  notices?: string[];
}

/** Gets each handler's result. Returning true skips the remaining handlers. */
type OnResult<Name extends EventName> = (result?: ResultOf<Name>) => unknown;

export class Host {
  extensions: Extension[] = [];
  readonly front: Front;
  /** Throws until the app is built. The workspace's extensions load before the config is read. */
  readonly app: () => App;
  #builtIn?: Hooks;
  readonly sessions: SessionStates = new SessionStates(this);
  /** The current scope, so that `sendUserMessage` can tell which of many sessions is meant. */
  readonly scopes = new AsyncLocalStorage<Scope>();
  readonly toolMaker = toolMaker((event, context) => this.#progress(event, context));

  constructor(front: Front, app: () => App) {
    this.front = front;
    this.app = app;
  }

  /** The hooks as they would be with no extension. */
  builtIn(): Hooks {
    this.#builtIn ??= this.app().engine.builtIn();
    return this.#builtIn;
  }

  systemPrompt(session: Session, sender: Sender): string {
    const { engine } = this.app();
    return engine.hooks().prompt(session, engine.toolsFor(session, sender), sender);
  }

  handles(type: string): boolean {
    return this.extensions.some(({ handlers }) => handlers.some((each) => each.type === type));
  }

  /** If `eventFor` is a function, it is called for each handler, and can show earlier changes. */
  async emit<Name extends EventName>(
    type: Name,
    scope: Scope,
    eventFor: Events[Name] | (() => Events[Name]),
    onResult?: OnResult<Name>,
  ): Promise<void> {
    for (const { file, handlers } of this.extensions) {
      for (const { run } of handlers.filter((each) => each.type === type)) {
        try {
          const fields = typeof eventFor === "function" ? eventFor() : structuredClone(eventFor);
          const event = Object.assign(fields, { type });
          const given = await this.call(scope, (ctx) => run(event, ctx));
          if ((await onResult?.(resultOf(type, given))) === true) return;
        } catch (error) {
          const said = this.report(file, type, error);
          // Fail closed: if a `tool_call` handler fails, the call is blocked.
          if (type === "tool_call")
            throw new Error(`Not run: an extension's check failed. ${said}`);
        }
      }
    }
  }

  async call<Result>(scope: Scope, work: (ctx: ExtensionContext) => Result | Promise<Result>) {
    const running = this.scopes.run(scope, async () => await work(contextOf(this, scope)));
    return await unlessStopped(running, scope.signal);
  }

  /** Warns that an extension failed. Returns the error's message, with secrets masked. */
  report(extensionPath: string, event: string, cause: unknown): string {
    const error = redact(describeError(cause), this.front.secrets());
    const what = event === "load" ? "is not used" : `failed at ${event}`;
    this.front.warn(`The extension ${extensionPath} ${what}. ${error}`);
    this.emitError(extensionPath, event, error);
    return error;
  }

  emitError(extensionPath: string, event: string, error: string): void {
    this.front.emit({ type: "extension_error", extensionPath, event, error });
  }

  /** Masks the secrets in a value that comes from an extension. */
  redacted<Value>(value: Value, session?: Session): Value {
    return redactAll(value, this.front.secrets(session));
  }

  shapes(session: Session) {
    return piShapes(session.llm, this.app().config.prices);
  }

  fileOf(id: string): string | undefined {
    const { options, folders } = this.app();
    return options.session === false ? undefined : join(folders.history_path, `${id}.jsonl`);
  }

  #progress(given: PiEvent, context: ToolContext): void {
    const event = this.redacted(given, context.session);
    if (!context.sender.delegate) this.front.emit(event);
    if (event.type === "tool_execution_update") this.sessions.notify(context, event.type, event);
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
