// For --no-session: stored sessions can be read and continued, but nothing is written down.
import type { Contents, Log, SessionStore } from "../../core/session-store.ts";

export function unsaved(stored: SessionStore): SessionStore {
  return {
    ...stored,
    create: async (contents) => inMemory(contents),
    open: async (id) => inMemory(await stored.read(id)),
  };
}

function inMemory({ header, entries }: Contents): Log {
  return {
    header,
    entries,
    async append(entry) {
      entries.push(entry);
    },
    async close() {},
  };
}
