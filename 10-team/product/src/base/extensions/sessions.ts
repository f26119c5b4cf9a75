// The extensions' state for each open session, and the queue that delivers its events in order.

import type { Llm, UserMessage } from "../../../../src/core/model.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { piEvents } from "../../compat/pi-events.ts";
import type { Change } from "../../core/changes.ts";
import type { Log } from "../../core/session-store.ts";
import type { EventName, Events } from "./events.ts";
import type { Host, Scope } from "./host.ts";
import { unlessStopped, withTimeout } from "./timeouts.ts";

const SHUTDOWN_SECONDS = 5;

export type SessionScope = Scope & { session: Session };

export interface SessionState {
  /** The scope of the turn or command under way, if there is one. */
  scope?: SessionScope;
  turn?: { translate: ReturnType<typeof piEvents>; index: number; system?: string };
  /** The loop does not wait for observers, so their events queue here, in order. */
  queue: Promise<unknown>;
  /** An extension's latest write. It is not in `queue`, since a write may wait for the queue. */
  writing?: Promise<unknown>;
  closing: AbortController;
  /** Messages from extensions that are to steer this turn, or that no inbox would deliver. */
  waiting: { message: UserMessage; steers: boolean }[];
  /** How many messages extensions have sent since anyone else spoke. */
  messagesInARow: number;
  /** The latest `session_before_*` change, and how the extensions answered. */
  change?: Change & { cancelled?: boolean; fromExtension?: boolean };
  llm?: Llm;
}

export class SessionStates {
  readonly #host: Host;
  readonly #all = new WeakMap<Log, SessionState>();
  /** The sessions that have had `session_start`, and not yet `session_shutdown`. */
  readonly open = new Map<Log, SessionScope>();

  constructor(host: Host) {
    this.#host = host;
  }

  of({ log }: { log: Log }): SessionState {
    const state = this.#all.get(log) ?? {
      queue: Promise.resolve(),
      closing: new AbortController(),
      waiting: [],
      messagesInARow: 0,
    };
    this.#all.set(log, state);
    return state;
  }

  scopeOf(log: Log): SessionScope | undefined {
    return this.open.has(log) ? (this.of({ log }).scope ?? this.open.get(log)) : undefined;
  }

  /** Emits `session_start`. If the session is already open, only records this newer copy of it. */
  start(session: Session, sender: Sender, event: Events["session_start"]): void {
    const known = this.open.get(session.log);
    if (known) return void Object.assign(known, { session });
    const state = this.of(session);
    const scope = { session, sender, ui: this.#host.front.ui(), signal: state.closing.signal };
    state.llm = session.llm;
    this.open.set(session.log, scope);
    this.notify(scope, "session_start", event);
  }

  async end(log: Log, reason: Events["session_shutdown"]["reason"]): Promise<void> {
    const scope = this.open.get(log);
    if (!scope) return;
    // A turn may run on through a reload, and extensions must still see the rest of it.
    if (reason !== "reload") this.open.delete(log);
    const state = this.of({ log });
    state.closing.abort();
    state.closing = new AbortController();
    await this.drain(scope);
    await withTimeout(SHUTDOWN_SECONDS, (signal) =>
      this.#host.emit("session_shutdown", { ...scope, signal }, { reason }),
    ).catch(() => {});
    await state.writing;
  }

  restart(log: Log): void {
    const scope = this.open.get(log);
    this.open.delete(log);
    if (scope) this.start(scope.session, scope.sender, { reason: "reload" });
  }

  /** Called when the front end switches from one session to another. */
  async move(from: Session, to: Session, sender: Sender): Promise<void> {
    const { change } = this.of(from);
    const isFork = change?.type === "fork" && to.log.header.parentSession === from.id;
    const isResumed = change?.type === "switch" && change.reason === "resume";
    const reason = isFork ? "fork" : isResumed && !change.cancelled ? "resume" : "new";
    if (from.log !== to.log) await this.end(from.log, reason);
    this.start(to, sender, { reason, previousSessionFile: this.#host.fileOf(from.id) });
  }

  /** Queues an event. Handlers get copies, except of `message_update`, which is too frequent. */
  notify<Name extends EventName>(scope: SessionScope, type: Name, event: Events[Name]): void {
    if (!this.#host.handles(type)) return;
    const isPiece = type === "message_update";
    this.after(scope.session, async () => {
      if (isPiece && scope.signal.aborted) return;
      await this.#host.emit(type, scope, () => (isPiece ? event : structuredClone(event)));
    });
  }

  after(session: Session, work: () => Promise<unknown>): void {
    const state = this.of(session);
    state.queue = state.queue.then(work).catch(() => {});
  }

  /** Waits until every queued event has been handled, including those that handlers add. */
  async drain({ session, signal }: SessionScope): Promise<void> {
    const state = this.of(session);
    for (let seen: unknown; seen !== state.queue; ) {
      seen = state.queue;
      await unlessStopped(state.queue, signal).catch(() => {
        // A handler that never ends must not hold up every later turn too.
        state.queue = Promise.resolve();
      });
    }
    await Promise.all(this.#host.extensions.map(({ registering }) => registering));
  }

  /** Like `drain`, and also waits for the extensions' writes to the session. */
  async settle(scope: SessionScope): Promise<void> {
    await this.drain(scope);
    await this.of(scope.session).writing;
    await this.drain(scope);
  }

  /** /reload replaces the Session object, and an older copy must not be written to. */
  latest(session: Session): Session {
    return this.open.get(session.log)?.session ?? session;
  }

  /** Runs a turn or a command. Under `server`, that is when a session starts. */
  async during<Result>(scope: SessionScope, work: () => Promise<Result>): Promise<Result> {
    const { session, sender } = scope;
    const state = this.of(session);
    this.start(session, sender, { reason: session.messages.length > 0 ? "resume" : "new" });
    state.scope = scope;
    try {
      await this.drain(scope);
      return await work();
    } finally {
      await this.settle(scope);
      state.scope = undefined;
    }
  }
}
