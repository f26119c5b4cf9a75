// A collection's event log. An event gets its id when it is first seen, so ids stay the same when files
// are removed, or arrive with an earlier date.

import { appendFileSync, existsSync, readFileSync } from "node:fs";
import * as z from "zod";
import { createFile } from "../../../lib/atomic.ts";
import { fileCache } from "../../../lib/file-cache.ts";
import type { InTurn } from "../../../lib/in-turn.ts";
import { parseJson } from "../../../lib/json.ts";
import { NAME } from "../../../lib/name.ts";
import type { Reader } from "./reader.ts";

const HEADER = { format: "brine-approval-events", version: 1 };

const logged = z.object({
  id: z.int(),
  type: z.enum(["request.created", "request.answered"]),
  request_id: z.string(),
  payload: z.record(z.string(), z.unknown()),
  created_at: z.string(),
});

type InboxEvent = z.infer<typeof logged>;
type NewEvent = Omit<InboxEvent, "id">;

export function openEvents(file: string, reader: Reader, withLock: InTurn) {
  const cached = fileCache(readLog);
  const log = () => (existsSync(file) ? cached(file) : undefined);
  let loggedAt: string | undefined;

  async function eventsInFiles(): Promise<NewEvent[]> {
    const snapshot = reader.snapshot();
    const all: (NewEvent & { time: number })[] = [];
    for (const stored of snapshot.links.requests) {
      const { id, title, source, kind, priority, created_at } = stored;
      const { state, response } = await reader.stateOf(stored, snapshot);
      const attachments = reader.attachments.describe(stored);
      const payload = { id, title, source, kind, priority, state, attachments };
      const time = Date.parse(created_at);
      all.push({ type: "request.created", request_id: id, payload, created_at, time });
      if (!response) continue;
      all.push({
        type: "request.answered",
        request_id: id,
        payload: { id, responder: response.responder, response: response.payload },
        created_at: response.created_at,
        // An answer comes after its request, even from a machine whose clock is slow.
        time: Math.max(time, Date.parse(response.created_at)),
      });
    }
    return all.sort((a, b) => a.time - b.time).map(({ time, ...event }) => event);
  }

  async function append(all: NewEvent[]): Promise<void> {
    if (!existsSync(file)) createFile(file, `${JSON.stringify(HEADER)}\n`);
    const { events, keys, torn } = cached(file);
    const fresh = new Map(all.map((event) => [keyOf(event), event]));
    for (const key of keys) fresh.delete(key);
    const first = (events.at(-1)?.id ?? 0) + 1;
    const numbered = [...fresh.values()].map((event, index) => ({ id: first + index, ...event }));
    const lines = numbered.map((event) => `${JSON.stringify(event)}\n`);
    appendFileSync(file, (torn ? "\n" : "") + lines.join(""), { flush: true });
  }

  return async (after: number, limit: number): Promise<InboxEvent[]> => {
    const { types } = reader.refresh("quick");
    // Types are part of the version, since an edit to one can make a response valid.
    const version = JSON.stringify([reader.scan.changes(), ...types.values()]);
    if (version !== loggedAt) {
      const all = await eventsInFiles();
      const keys = log()?.keys;
      if (all.some((event) => !keys?.has(keyOf(event)))) await withLock(() => append(all));
      loggedAt = version;
    }
    const events = log()?.events ?? [];
    const start = events.findLastIndex(({ id }) => id <= after) + 1;
    return structuredClone(events.slice(start, start + limit));
  };
}

/** An answer that is edited is a new event. */
function keyOf({ type, request_id, payload }: NewEvent): string {
  return JSON.stringify([type, request_id, payload.response]);
}

function readLog(file: string) {
  const text = readFileSync(file, "utf8");
  const [header, ...lines] = text.split("\n").map(parseJson);
  if (Object(header).version > HEADER.version) {
    throw new Error(`${file} was written by a newer ${NAME}, and is left as it is. Upgrade.`);
  }
  // A line that a crash cut short is skipped, and its event is logged again.
  const events = lines.flatMap((line) => logged.safeParse(line).data ?? []);
  return { events, keys: new Set(events.map(keyOf)), torn: !text.endsWith("\n") };
}
