// For --no-session: stored sessions can be read and continued, but nothing is saved.
import type { Entry } from "../../../../src/core/entries.ts";
import type { Contents, Log, SessionStore } from "../../core/session-store.ts";

export function unsaved(stored: SessionStore): SessionStore {
  return {
    ...stored,
    create: async (contents) => inMemory(contents),
    open: async (id) => inMemory(await stored.read(id)),
  };
}

export function inMemory({ header, entries }: Contents): Log {
  const append = async (entry: Entry) => void entries.push(entry);
  return { header, entries, append, async close() {} };
}
