// Tracks which session each conversation is in. A session stays open for a while, so that it is not
// read again for every message. One job uses it at a time.

import type { Incoming } from "../../../src/core/inbox.ts";
import type { Llm } from "../../../src/core/model.ts";
import type { State } from "../../../src/core/queue.ts";
import type { Origin } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { App } from "../base/app.ts";
import type { Choices } from "../config/config.ts";
import { typedIn } from "../core/message-text.ts";
import { readOnlyLog, StoredSession } from "../core/stored-session.ts";
import { Slots } from "../lib/slots.ts";

const MOST_IDLE = 100;
/** A session that has only just gone idle is likely to be needed again, so more of those are kept. */
const JUST_IDLE = { most: 1000, ms: 10_000 };
const IDLE_MS = 5 * 60 * 1000;

/** A session is not stored until it has a message, so this holds enough to create it again. */
interface Link {
  session: string;
  agent: string;
  choices: Choices;
  /** The run of a scheduled job that the session was made for. */
  run?: string;
}

export interface Held extends AsyncDisposable {
  session: Session;
  /** Switches the conversation to another session. */
  moveTo(session: Session): Promise<void>;
}

/** The model that a chat's next message goes to, after any /agent use or /model. */
export async function llmOfChat({ store, agents, routing }: App, from: Origin): Promise<Llm> {
  const link = await store.get<Link>(`conversation:${from.conversation}`);
  const isKept = link && agents.has(link.agent) && (from.agent ?? link.agent) === link.agent;
  if (isKept) return agents.load(link.agent).llmWith(link.choices);
  return agents.load(from.agent ?? (await routing.agentFor(from))).llm;
}

export type Conversations = ReturnType<typeof createConversations>;

export function createConversations(
  { sessions, sessionStore, agents, routing, storage, cwd, now }: App,
  store: State,
) {
  /** Oldest first. */
  const idle = new Map<string, { session: Session; since: number }>();
  const inUse = new Set<Held>();
  const sessionLocks = new Slots();
  const agentSlots = new Slots();

  async function open(incoming: Incoming, signal: AbortSignal): Promise<Held> {
    const { from, session: wanted, message } = incoming;
    // A session has one writer, and the one to go back to may be among those kept open.
    if (/^\/resume\s/i.test(typedIn(message))) await closeIdle(0);
    const key = `conversation:${from.conversation}`;
    const run = from.schedule?.run;
    const last = await store.get<Link>(key);
    const link =
      last?.run === run && (from.agent ?? last?.agent) === last?.agent ? last : undefined;
    const id = wanted ?? link?.session;
    using taken = new DisposableStack();
    if (id) taken.use(await sessionLocks.take(id, 1, signal));

    // A session keeps its agent. Only when that agent is gone does the conversation start afresh.
    const kept = link && agents.has(link.agent) ? link : undefined;
    // An open session holds files and memory, so a turn that must wait for its agent waits here.
    if (kept && !typedIn(message).startsWith("/")) {
      taken.use(await agentSlots.take(kept.agent, agents.load(kept.agent).maxConcurrency, signal));
    }
    const found = id && (wanted || kept) ? await reopen(id) : undefined;
    if (wanted && !found) throw new Error(`The session ${wanted} is gone.`);
    const agent = kept?.agent ?? from.agent ?? from.schedule?.agent;
    const session = found ?? (await sessions.create(agent ?? (await routing.agentFor(from))));

    const held: Held = {
      session,
      async moveTo(next) {
        const left = held.session;
        held.session = next;
        if (next.log !== left.log) await left.log.close();
        const { id, agent, choices } = next;
        await store.set(key, { session: id, agent: agent.id, choices, run });
      },
      async [Symbol.asyncDispose]() {
        inUse.delete(held);
        idle.set(held.session.id, { session: held.session, since: now().getTime() });
        locks.dispose();
        await closeIdle();
      },
    };
    if (!found) {
      // A worker that has been cut off must not move a conversation that another worker now has.
      signal.throwIfAborted();
      await session.choose(kept?.choices ?? {});
      await held.moveTo(session);
    }
    const locks = taken.move();
    inUse.add(held);
    return held;
  }

  /** A conversation's session, only to be read. It takes no lock, and creates nothing. */
  async function peek(conversation: string): Promise<Session | undefined> {
    const link = await store.get<Link>(`conversation:${conversation}`);
    if (!link || !agents.has(link.agent)) return undefined;
    const open = inUse.values().find(({ session }) => session.id === link.session);
    const { session } = open ?? idle.get(link.session) ?? {};
    if (session || !(await sessions.has(link.session))) return session;
    const log = readOnlyLog(await sessionStore.read(link.session));
    return new StoredSession(agents.load(link.agent), cwd, log, now);
  }

  async function reopen(id: string): Promise<Session | undefined> {
    const { session } = idle.get(id) ?? {};
    const agent = session && agents.load(session.agent.id);
    idle.delete(id);
    const stored = await sessions.has(id);
    if (session && agent && (stored || session.messages.length === 0))
      return session.withAgent(agent);
    await session?.log.close();
    return stored ? await sessions.open({ session: id }) : undefined;
  }

  /** With several workers none is kept, since any of them may get a session's next turn. */
  async function closeIdle(most = storage.peers ? 0 : undefined): Promise<void> {
    for (const [id, { session, since }] of idle) {
      const age = now().getTime() - since;
      const room = most ?? (age < JUST_IDLE.ms ? JUST_IDLE.most : MOST_IDLE);
      if (idle.size <= room && age < IDLE_MS) break;
      idle.delete(id);
      await session.log.close();
    }
  }

  return { open, peek, closeIdle };
}
