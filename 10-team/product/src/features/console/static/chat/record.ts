// The page's copy of the server's record. Only what the server has sent is ever put in it.
import type { Changes, Item, OlderItems, Status } from "../../../../http/record.ts";
import { api, shared } from "../lib/index.ts";

export const SOURCE = "console";
/** A reply that is being written is drawn no more often than this, and less often as it grows. */
const REDRAW_MS = 80;
const CHARACTERS_A_MS = 50;
/** A page that stays open drops its oldest items, so that it stays quick. */
const MOST_ITEMS = 300;
const KEPT_ITEMS = 200;

/** Undefined until the server has first answered. */
export const record = shared<{ items: Item[]; hasOlder: boolean } | undefined>(undefined);
export const status = shared<Status | undefined>(undefined);
/** The reply that is being written. */
export const draft = shared("");

/** It holds removed items too, so that a late answer cannot bring one back. */
let byId = new Map<string, Item>();
/** Items before this position are not shown, since others may be missing between them. */
let floor = Number.NEGATIVE_INFINITY;
let cursor: { epoch: string; after: string } | undefined;
let clockOffset = 0;
let written = "";
let redraw: number | undefined;

/** The server's time, in milliseconds. This device's clock may be wrong. */
export const serverNow = () => Date.now() + clockOffset;
export const isWaiting = (item: Item) => item.kind === "message" && item.state === "waiting";
export const isRecorded = (id: string) => byId.has(id);
/** Asks for all that has changed since the last changes that were applied. */
export const sinceQuery = () => new URLSearchParams({ source: SOURCE, ...cursor });

export function apply(changes: Changes): void {
  const { epoch, revision, items, replaces, now } = changes;
  cursor = { epoch, after: String(revision) };
  clockOffset = Date.parse(now) - Date.now();
  if (replaces) {
    byId = new Map();
    floor = floorOf({ items, hasOlder: replaces.hasOlder });
  }
  if (JSON.stringify(changes.status) !== JSON.stringify(status.get())) status.set(changes.status);

  written = written.slice(0, changes.draft.keep) + changes.draft.text;
  if (replaces || items.length > 0) {
    merge(items);
    showDraft();
  } else if (written !== draft.get())
    redraw ??= setTimeout(showDraft, REDRAW_MS + written.length / CHARACTERS_A_MS);
}

function showDraft(): void {
  clearTimeout(redraw);
  redraw = undefined;
  draft.set(written);
}

/** Of two copies of an item, the later one stays, whichever came first. */
export function merge(items: Item[]): void {
  for (const item of items) {
    if (item.revision > (byId.get(item.id)?.revision ?? -1)) byId.set(item.id, item);
  }
  const shown = [...byId.values()].filter(
    (item) => item.kind !== "removed" && item.position >= floor,
  );
  shown.sort((first, second) => first.position - second.position);
  record.set({ items: shown, hasOlder: Number.isFinite(floor) });
}

function floorOf({ items, hasOlder }: OlderItems): number {
  return hasOlder ? Math.min(...items.map(({ position }) => position)) : Number.NEGATIVE_INFINITY;
}

export async function loadOlder(): Promise<void> {
  const [copy, before] = [byId, floor];
  const older = await api.get<OlderItems>(`chat/record?source=${SOURCE}&before=${before}`);
  // The copy was replaced or trimmed meanwhile, so that this page no longer joins it.
  if (copy !== byId || before !== floor) return;
  floor = floorOf(older);
  merge(older.items);
}

export function trim(): void {
  const items = record.get()?.items ?? [];
  const oldestKept = items.length > MOST_ITEMS && items.at(-KEPT_ITEMS);
  if (!oldestKept) return;
  floor = oldestKept.position;
  byId = new Map([...byId].filter(([, { position }]) => position >= floor));
  merge([]);
}
