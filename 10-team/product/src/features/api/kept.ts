// Replies that a record has, but that no client has taken. They wait here for the source's next client
// of POST /chat or /ws. In the outbox they would hold up later messages, and end as undelivered.
import { readFile } from "node:fs/promises";
import type { App } from "../../base/app.ts";
import { DAY } from "../../lib/duration.ts";
import { Slots } from "../../lib/slots.ts";
import { type Clients, conversationOf } from "./clients.ts";
import type { LiveEvent } from "./events.ts";
import type { Files } from "./record/files.ts";

const KEPT_MS = 7 * DAY;
const NEVER = new AbortController().signal;

/** A file's content is read when the event is sent. */
type Waiting = { event: LiveEvent; file?: string };

export type Kept = ReturnType<typeof keptReplies>;

export function keptReplies({ store, limits, now }: App, clients: Clients, files: Files) {
  const queue = store.queue<Waiting>("kept-replies");
  const slots = new Slots();

  /** The oldest are dropped. */
  async function add(source: string, id: string, data: Waiting): Promise<void> {
    await queue.add({ id: `${id}:unread`, lane: source, data });
    const waiting = await queue.waiting(source);
    for (const old of waiting.slice(0, -limits.waiting_messages)) await queue.drop(old);
    // A client may have come meanwhile.
    await handOver(source);
  }

  async function handOver(source: string): Promise<void> {
    if (clients.of(conversationOf(source)).length === 0) return;
    using _slot = await slots.take(source, 1, NEVER);
    for (const job of await queue.waiting(source)) {
      const isOld = now().getTime() - job.data.event.timestamp * 1000 > KEPT_MS;
      const event = isOld ? undefined : await withContent(job.data);
      if (event && !clients.sendToOwn(event)) return;
      await queue.drop(job);
    }
  }

  /** Undefined if someone has deleted the file. */
  async function withContent({ event, file }: Waiting): Promise<LiveEvent | undefined> {
    if (!file) return event;
    const data_base64 = await readFile(files.pathOf(file), "base64").catch(() => undefined);
    return data_base64 ? { ...event, file: { name: event.content, data_base64 } } : undefined;
  }

  /** For when a client reads the record, and so has them all. */
  async function clear(source: string): Promise<void> {
    await Promise.all((await queue.waiting(source)).map((job) => queue.drop(job)));
  }

  return { add, handOver, clear };
}
