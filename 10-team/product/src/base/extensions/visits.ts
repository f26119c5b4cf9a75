// What is kept for each open session: its start and its end, and the events that it waits on.

import type { Llm, UserMessage } from "../../../../src/core/model.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { piEvents } from "../../compat/pi-events.ts";
import type { Change } from "../../core/changes.ts";
import type { Log } from "../../core/session-store.ts";
import type { EventName, Events } from "./events.ts";
import type { Host, Scope } from "./host.ts";
import { unlessStopped, within } from "./patience.ts";

const SHUTDOWN_SECONDS = 5;

export type InSession = Scope & { session: Session };

export interface Visit {
  /** That of the turn or the command under way, or else one that lasts as long as the session. */
  scope?: InSession;
  turn?: { translate: ReturnType<typeof piEvents>; index: number; system?: string };
  /** The loop does not wait for those who watch it, so their events wait here, in order. */
  queue: Promise<unknown>;
  /** An extension's latest entry. It is not in the queue, since a write may be waiting for that. */
  writing?: Promise<unknown>;
  closing: AbortController;
  /** Messages from extensions that are to steer this turn, or that no inbox would deliver. */
  waiting: { message: UserMessage; steers: boolean }[];
  /** How many messages extensions have sent since anyone else spoke. */
  streak: number;
  /** The last that was asked about, and what the extensions said to it. */
  change?: Change & { cancelled?: boolean; fromExtension?: boolean };
  llm?: Llm;
}

export class Visits {
  readonly #host: Host;
  readonly #all = new WeakMap<Log, Visit>();
  /** Those that have had `session_start`, and not yet `session_shutdown`. */
  readonly open = new Map<Log, InSession>();

  constructor(host: Host) {
    this.#host = host;
  }

  of({ log }: { log: Log }): Visit {
    const visit = this.#all.get(log) ?? {
      queue: Promise.resolve(),
      closing: new AbortController(),
      waiting: [],
      streak: 0,
    };
    this.#all.set(log, visit);
    return visit;
  }

  scopeOf(log: Log): InSession | undefined {
    return this.open.has(log) ? (this.of({ log }).scope ?? this.open.get(log)) : undefined;
  }

  /** If it has started already, this only notes the latest copy of it. */
  start(session: Session, sender: Sender, event: Events["session_start"]): void {
    const known = this.open.get(session.log);
    if (known) return void Object.assign(known, { session });
    const visit = this.of(session);
    const scope = { session, sender, ui: this.#host.front.ui(), signal: visit.closing.signal };
    visit.llm = session.llm;
    this.open.set(session.log, scope);
    this.tell(scope, "session_start", event);
  }

  async end(log: Log, reason: Events["session_shutdown"]["reason"]): Promise<void> {
    const scope = this.open.get(log);
    if (!scope) return;
    // A turn may be under way through a reload, and the rest of it is still to be seen.
    if (reason !== "reload") this.open.delete(log);
    const visit = this.of({ log });
    visit.closing.abort();
    visit.closing = new AbortController();
    await this.caughtUp(scope);
    await within(SHUTDOWN_SECONDS, (signal) =>
      this.#host.emit("session_shutdown", { ...scope, signal }, () => ({ reason })),
    ).catch(() => {});
    await visit.writing;
  }

  restart(log: Log): void {
    const scope = this.open.get(log);
    this.open.delete(log);
    if (scope) this.start(scope.session, scope.sender, { reason: "reload" });
  }

  /** The front end has gone on from one session to another. */
  async move(from: Session, to: Session, sender: Sender): Promise<void> {
    const { change } = this.of(from);
    const isFork = change?.type === "fork" && to.log.header.parentSession === from.id;
    const isResumed = change?.type === "switch" && change.reason === "resume";
    const reason = isFork ? "fork" : isResumed && !change.cancelled ? "resume" : "new";
    if (from.log !== to.log) await this.end(from.log, reason);
    this.start(to, sender, { reason, previousSessionFile: this.#host.fileOf(from.id) });
  }

  /** Each handler gets a copy, but for a piece of a reply, which holds all the reply so far. */
  tell<Name extends EventName>(scope: InSession, type: Name, event: Events[Name]): void {
    if (!this.#host.handles(type)) return;
    const isPiece = type === "message_update";
    this.after(scope.session, async () => {
      if (isPiece && scope.signal.aborted) return;
      await this.#host.emit(type, scope, () => (isPiece ? event : structuredClone(event)));
    });
  }

  after(session: Session, work: () => Promise<unknown>): void {
    const visit = this.of(session);
    visit.queue = visit.queue.then(work).catch(() => {});
  }

  /** Waits until the extensions have heard all that has happened, and done what that led to. */
  async caughtUp({ session, signal }: InSession): Promise<void> {
    const visit = this.of(session);
    for (let seen: unknown; seen !== visit.queue; ) {
      seen = visit.queue;
      await unlessStopped(visit.queue, signal).catch(() => {
        // A handler that never ends must not hold up every later turn too.
        visit.queue = Promise.resolve();
      });
    }
    await Promise.all(this.#host.extensions.map(({ registering }) => registering));
  }

  /** The same, and waits for what they have written to the session too. */
  async atRest(scope: InSession): Promise<void> {
    await this.caughtUp(scope);
    await this.of(scope.session).writing;
    await this.caughtUp(scope);
  }

  /** A session is made anew when its agent is read again, and an older copy must not be written to. */
  latest(session: Session): Session {
    return this.open.get(session.log)?.session ?? session;
  }

  /** Runs a turn or a command. Under `server`, that is when a session starts. */
  async during<Result>(scope: InSession, work: () => Promise<Result>): Promise<Result> {
    const { session, sender } = scope;
    const visit = this.of(session);
    this.start(session, sender, { reason: session.messages.length > 0 ? "resume" : "new" });
    visit.scope = scope;
    try {
      await this.caughtUp(scope);
      return await work();
    } finally {
      await this.atRest(scope);
      visit.scope = undefined;
    }
  }
}
