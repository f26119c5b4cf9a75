// A program's current session. Runs its turns and commands one at a time, and emits their events.

import type { Outcome } from "../../../src/core/command.ts";
import type { Caller } from "../../../src/core/loop.ts";
import type { UserMessage } from "../../../src/core/model.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { RunningApp } from "../base/app.ts";
import { type Dialogs, uiOver } from "../compat/dialogs.ts";
import { piEvents } from "../compat/pi-events.ts";
import { piShapes } from "../compat/pi-shapes.ts";
import { typedIn } from "../core/message-text.ts";
import { keyNameOf } from "../core/providers.ts";
import { describeError } from "../lib/errors.ts";
import type { AgentSessionEvent } from "./types.ts";

export class Conversation {
  readonly app: RunningApp;
  readonly listeners = new Set<(event: AgentSessionEvent) => unknown>();
  /** The files of the sessions that were opened by path, by id. */
  readonly paths = new Map<string, string>();
  session: Session;
  compacting = false;
  closed = false;
  readonly #dialogs?: Dialogs;
  readonly #working = new Set<AbortController>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(app: RunningApp, session: Session, dialogs?: Dialogs) {
    this.app = app;
    this.session = session;
    this.#dialogs = dialogs;
  }

  /** A listener that throws must not break off a turn between a call and its result. */
  emit(event: AgentSessionEvent): void {
    if (event.type.startsWith("compaction_")) this.compacting = event.type === "compaction_start";
    for (const listener of [...this.listeners]) {
      Promise.try(listener, event).catch((error) => {
        this.app.warn(`A listener failed at ${event.type}: ${describeError(error)}`);
      });
    }
  }

  mustBeOpen(): void {
    if (this.closed) throw new Error("This session has been disposed of. Create another.");
  }

  shapes() {
    return piShapes(this.session.llm, this.app.config.prices);
  }

  /** Runs `work` once all earlier work is over. */
  enqueue<Result>(work: (caller: Caller) => Promise<Result>, control = new AbortController()) {
    this.#working.add(control);
    const result = this.#last.then(() => work(this.callerWith(control.signal)));
    this.#last = result.catch(() => {}).then(() => this.#working.delete(control));
    return result;
  }

  /** Stops the work under way, and any that is waiting for it. */
  interrupt(): void {
    for (const control of this.#working) control.abort();
  }

  async moveTo(session: Session): Promise<void> {
    const { log } = this.session;
    this.session = session;
    if (session.log !== log) await log.close();
  }

  /** Runs a line if it is a command, and throws if that fails. */
  async command(line: string, caller: Caller): Promise<Outcome | null> {
    const outcome = await this.app.engine.commands.dispatch(line, this.session, caller);
    if (outcome?.exit)
      throw new Error("That command is for the terminal. End the session instead.");
    if (outcome?.failed) throw new Error(outcome.text ?? `${line} failed.`);
    if (outcome?.session) await this.moveTo(outcome.session);
    return outcome;
  }

  /** Runs the message if it is a slash command. Returns the message to send to the model, if any. */
  async runIfCommand(typed: UserMessage, caller: Caller): Promise<UserMessage | undefined> {
    const outcome = await this.command(typedIn(typed), caller);
    if (!outcome) return typed;
    const { text, draft, prompt } = outcome;
    if (text) this.emit({ type: "command_result", text, draft });
    if (prompt === undefined) return undefined;
    const blocks = [prompt].flat().map((text) => ({ type: "text", text }) as const);
    return { ...typed, content: [...typed.content.slice(0, -1), ...blocks] };
  }

  async send(message: UserMessage, caller: Caller, waitForHelpers = false): Promise<void> {
    const { provider, wanted } = this.session.llm;
    // A program would mistake the practice model's reply for a real answer.
    if (provider === "practice" && !this.app.options.practice) {
      const way = "ask for the practice model (--practice, or practice: true)";
      throw new Error(`There is no API key. Set ${keyNameOf(wanted)}, or ${way}.`);
    }
    const { engine } = this.app;
    const waiters = waitForHelpers ? engine.hooks().all("untilDone") : [];
    const send = waiters.reduce((next, wrap) => wrap(next), engine.send);
    await send(this.session, message, caller);
  }

  callerWith(signal: AbortSignal): Caller {
    const translate = piEvents(this.shapes(), this.session.llm.model, this.app.now);
    return {
      sender: TERMINAL,
      signal,
      ui: this.#dialogs && uiOver(this.#dialogs, signal),
      emit: (event) => {
        for (const translated of translate(event)) this.emit(translated);
      },
    };
  }
}
