// Reads a record for a client: what has changed since it last looked, or a page of items.
import { randomUUID } from "node:crypto";
import type { App } from "../../../base/app.ts";
import type { Changes, Item, OlderItems } from "../../../http/record.ts";
import { originOf } from "./ids.ts";
import { type Head, itemOf } from "./items.ts";
import type { Live } from "./live.ts";
import { closeAbandoned } from "./queued.ts";
import { KEPT_CHANGES, type Records } from "./records.ts";

const PAGE_ITEMS = 100;
/** On a slow link, a client would take the wait for a much larger frame for a dead connection. */
const PAGE_BYTES = 256 * 1024;
const NEWS = ["reply", "job", "approval", "file", "notice"];

/** How far a client has read the record. */
export interface Cursor {
  after?: number;
  epoch?: string;
}

export function recordReader(app: App, records: Records, live: Live) {
  const { table } = records;
  /** New at each start, since the record may have been restored, and its revisions used again. */
  const epoch = randomUUID();
  /** The last count of unread items, which each frame of a draft would otherwise repeat. */
  let counted: { source: string; revision: number; unread: number } | undefined;

  /** Creates the record if need be, and corrects what is no longer so. */
  function tidy(source: string): Promise<void> {
    return records.edit(source, (edit) => closeAbandoned(edit, app));
  }

  async function page(source: string, before: number): Promise<OlderItems> {
    const rows = await table.rows(source, { before, most: PAGE_ITEMS + 1 });
    const latest = rows.sort((first, second) => second.position - first.position);
    const items = fitting(latest.map(({ data }) => itemOf(data)));
    return { items: items.reverse(), hasOlder: items.length < rows.length };
  }

  /** Undefined if the client has nothing, or is too far behind. */
  async function since(source: string, head: Head, cursor: Cursor): Promise<Item[] | undefined> {
    const { after } = cursor;
    if (after === undefined || cursor.epoch !== epoch) return undefined;
    if (after > head.revision || after < head.revision - KEPT_CHANGES) return undefined;
    if (after === head.revision) return [];
    const rows = await table.rows(source, { after, most: PAGE_ITEMS + 1 });
    if (rows.length > PAGE_ITEMS) return undefined;
    // A client stops resending a message once it has seen its id, even as removed.
    const stored = rows.filter(({ data }) => data.hidden !== "unsent");
    const items = fitting(stored.map(({ data }) => itemOf(data)));
    if (items.length < stored.length) return undefined;
    return items.sort((first, second) => first.position - second.position);
  }

  /** The record must exist. The result has the whole draft. */
  async function changes(source: string, cursor: Cursor): Promise<Changes> {
    // Read first: a turn ends after its last write, so its reply is never missing once it has.
    const turn = live.turnIn(source);
    const head = await table.head(source);
    if (!head) throw new Error(`${source} has no record.`);
    const changed = await since(source, head, cursor);
    const { items, hasOlder } = changed
      ? { items: changed }
      : await page(source, head.position + 1);
    // A write between the reads would make them disagree.
    const isStable =
      changed?.length === 0 || (await table.head(source))?.revision === head.revision;
    if (!isStable) return await changes(source, cursor);

    const status = {
      session: (head.entry && head.session) || null,
      agent: head.agent ?? (await routedAgent(source)),
      read: head.read,
      unread: await unreadIn(source, head),
      turn: turn && { since: turn.since, step: turn.step },
    };
    const draft = { keep: 0, text: turn && turn.after === head.latest ? turn.draft : "" };
    const replaces = hasOlder === undefined ? undefined : { hasOlder };
    const now = app.now().toISOString();
    return { epoch, revision: head.revision, now, items, replaces, status, draft };
  }

  async function unreadIn(source: string, { revision, position, read }: Head): Promise<number> {
    if (read === position) return 0;
    if (counted?.source === source && counted.revision === revision) return counted.unread;
    const rows = await table.rows(source, { before: position + 1, most: PAGE_ITEMS });
    const news = rows.filter(
      ({ data }) => data.position > read && NEWS.includes(data.content.kind),
    );
    counted = { source, revision, unread: news.length };
    return news.length;
  }

  function routedAgent(source: string): Promise<string> {
    return app.routing.agentFor(originOf(source));
  }

  function markRead(source: string, position: number): Promise<void> {
    return records.edit(source, async ({ head }) => {
      head.read = Math.max(head.read, Math.min(position, head.position));
    });
  }

  /** The agent that a new session should keep. A binding that names another agent wins over it. */
  async function agentToKeep(source: string): Promise<string | undefined> {
    const { agent } = (await table.head(source)) ?? {};
    const isBound = (await routedAgent(source)) !== app.config.default_agent;
    return agent && !isBound && app.agents.has(agent) ? agent : undefined;
  }

  return { tidy, page, changes, markRead, agentToKeep };
}

/** The first items that fit in one page. One always does. */
function fitting(items: Item[]): Item[] {
  let bytes = 0;
  return items.slice(0, PAGE_ITEMS).filter((item, at) => {
    bytes += Buffer.byteLength(JSON.stringify(item));
    return at === 0 || bytes <= PAGE_BYTES;
  });
}
