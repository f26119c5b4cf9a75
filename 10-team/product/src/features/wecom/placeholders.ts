// WeCom has no typing indicator, so a placeholder is shown: an unfinished reply that shows the turn's
// progress until the answer replaces it. A placeholder spins until it is finished, so each is stored
// and has a deadline.
import { FinalError, type Inbound, type Services } from "../../core/channel.ts";
import { keyFor } from "../../core/origins.ts";
import type { WithClient } from "./connection.ts";
import { Refusal } from "./errors.ts";

const KEY = "signs";
/** WeCom is reported to accept replies to a message for six minutes, or for ten. */
const FRESH_MS = 5 * 60_000;
/** How long after its turn an answer may take to come out of the outbox. */
const GRACE_MS = 10_000;
/** A replaced placeholder may notify nobody, so a later answer comes as a new message. */
const WATCHED_MS = 30_000;
const TEXTS = { working: "…", slow: "(The answer will follow.)", over: "(Received.)" };

interface Placeholder extends Pick<Inbound, "id" | "chat" | "group"> {
  request: string;
  staleAt: number;
  /** When to close the placeholder, if its turn has ended without an answer for it. */
  idleAt?: number;
}

export async function loadPlaceholders(withClient: WithClient, services: Services) {
  const now = () => services.now().getTime();
  /** Each person's last message in each chat, oldest first, until a turn takes it. */
  const unanswered = new Map<string, Placeholder>();
  const shown = new Set(await services.state.get<Placeholder[]>(KEY));
  const [finishing, answered] = [new WeakSet<Placeholder>(), new WeakSet<Placeholder>()];
  /** Whose turn each placeholder is for, and which of them show that turn's progress. */
  const [users, updated] = [new WeakMap<Placeholder, string>(), new WeakSet<Placeholder>()];
  const save = () => services.state.set(KEY, [...shown]).catch(() => {});
  const free = () => [...shown].filter((reply) => !finishing.has(reply));

  function write({ request }: Placeholder, text: string, finish: boolean) {
    const frame = { headers: { req_id: request } };
    return withClient((client) => client.replyStream(frame, `stream_${request}`, text, finish));
  }

  function noteMessage({ id, chat, user, group }: Inbound, request: string): void {
    unanswered.delete(keyFor(chat, user));
    unanswered.set(keyFor(chat, user), { id, chat, group, request, staleAt: now() + FRESH_MS });
    for (const [key, { staleAt }] of unanswered) {
      if (staleAt > now()) break;
      unanswered.delete(key);
    }
  }

  function show(chat: string, user: string, until: AbortSignal): void {
    const reply = unanswered.get(keyFor(chat, user));
    unanswered.delete(keyFor(chat, user));
    if (!reply || reply.staleAt <= now()) return;
    shown.add(reply);
    users.set(reply, user);
    void save();
    write(reply, TEXTS.working, false).catch(() => {});
    until.addEventListener("abort", () => {
      if (!answered.has(reply)) reply.idleAt = now() + GRACE_MS;
    });
  }

  /** The `ref` of the placeholder of this person's turn. */
  function find(chat: string, user: string): string {
    const isTheirs = (reply: Placeholder) => reply.chat === chat && users.get(reply) === user;
    return free().find((reply) => isTheirs(reply) && !reply.idleAt)?.request ?? "";
  }

  async function update(ref: string, text: string): Promise<void> {
    const reply = free().find(({ request }) => request === ref);
    if (!reply) throw new FinalError("The turn has no open placeholder.");
    updated.add(reply);
    await write(reply, text, false);
  }

  /** False if WeCom refuses the text. After a temporary error, it throws and keeps the placeholder. */
  async function finish(reply: Placeholder, text: string): Promise<boolean> {
    finishing.add(reply);
    const taken = await write(reply, text, true).then(
      () => true,
      (error) => {
        finishing.delete(reply);
        if (!(error instanceof Refusal)) throw error;
        return false;
      },
    );
    shown.delete(reply);
    await save();
    return taken;
  }

  /** Sends a message by replacing its placeholder. False if it must be sent as a new message. */
  async function replace(chat: string, text: string, id: string): Promise<boolean> {
    const here = free().filter((reply) => reply.chat === chat && reply.staleAt > now());
    // An answer's id contains its message's id. In a group, other placeholders are other people's.
    const own = here.find((reply) => id.includes(`:${keyFor(reply.id)}:`));
    const isBusy = (reply: Placeholder) => updated.has(reply) && !reply.idleAt;
    const reply = own ?? here.find((reply) => !reply.group && !isBusy(reply));
    if (!reply) return false;
    answered.add(reply);
    reply.idleAt = undefined;
    if (now() - (reply.staleAt - FRESH_MS) > WATCHED_MS) {
      // The answer does not wait for this. If it fails, `close` tries again.
      reply.staleAt = now();
      void finish(reply, TEXTS.slow).catch(() => {});
      return false;
    }
    if (await finish(reply, text)) return true;
    // WeCom may have refused only the text, so try to close the placeholder with other text.
    await write(reply, TEXTS.slow, true).catch(() => {});
    return false;
  }

  /** Closes the placeholders that are due by this time. A failure is retried at the next call. */
  async function close(by = now()): Promise<void> {
    const due = free().filter(({ staleAt, idleAt = staleAt }) => Math.min(staleAt, idleAt) <= by);
    await Promise.allSettled(
      due.map((reply) => finish(reply, reply.idleAt ? TEXTS.over : TEXTS.slow)),
    );
  }

  return { noteMessage, show, find, update, replace, close };
}
