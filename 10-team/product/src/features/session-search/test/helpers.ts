// Stored sessions to search, and ways to search them.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { TERMINAL } from "../../../../../src/core/sender.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { header } from "../../../../test/support/storage-contract.ts";
import { fileStore } from "../../../base/sessions/file-store.ts";
import { inMemory } from "../../../base/sessions/memory-store.ts";
import { StoredSession } from "../../../core/stored-session.ts";
import { createSearch } from "../search.ts";

const text = (text) => ({ type: "text", text });
export const said = (words, sender, more) => {
  return { role: "user", content: [text(words)], sender, ...more };
};
export const reply = (words, more) => {
  return { role: "assistant", content: [text(words)], stopReason: "end_turn", ...more };
};
export const person = (user, role, more) => {
  const place = { platform: "test", chat: user, group: false, conversation: user };
  return { ...place, user, name: `Person ${user}`, role, ...more };
};

/** Each item is a message, or an entry's own fields. Ids are `<prefix><index>`. */
export function entriesOf(prefix, items) {
  return items.map((item, index) => ({
    id: `${prefix}${index}`,
    parentId: index === 0 ? null : `${prefix}${index - 1}`,
    timestamp: "2031-01-02T23:30:00.000Z",
    ...(item.role ? { type: "message", message: item } : item),
  }));
}

export const linesOf = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
export const logOf = (id, items, more) =>
  linesOf([{ ...header(id), ...more }, ...entriesOf(id, items)]);

export const indexIn = (workspace) => join(workspace, ".state/search/index.db");
export const bytesOfIndex = (workspace) =>
  existsSync(indexIn(workspace)) ? readFileSync(indexIn(workspace), "latin1") : "";

/** A workspace with these sessions: by id, a list of items or the file's text. */
export function workspaceWith(sessions) {
  const files = Object.entries(sessions).map(([id, log]) => {
    return [`.history/${id}.jsonl`, Array.isArray(log) ? logOf(id, log) : log];
  });
  return folder(Object.fromEntries(files));
}

/** What one process has of the feature. `reads` lists each read of a session. */
export async function searcher(workspace, { owners = ["11"], secrets = [] } = {}) {
  const store = fileStore(join(workspace, ".history"), () => {});
  const reads = [];
  const follower = await store.follow();
  const read = (id, after) => {
    reads.push(after ? `rest of ${id}` : id);
    return follower.read(id, after);
  };
  const app = {
    sessionStore: { ...store, follow: async () => ({ ...follower, read }) },
    config: { default_agent: "pickle" },
    people: { roleOf: ({ user }) => (owners.includes(user) ? "owner" : "user") },
    zones: { of: () => "Asia/Tokyo" },
    secretsOf: () => secrets,
  };
  const { answer, close } = await createSearch(app, indexIn(workspace));
  onTestFinished(close);

  async function search(query, sender = TERMINAL, options = {}) {
    const { agent = "pickle", entries = [], signal = new AbortController().signal } = options;
    const log = inMemory({ header: header("current"), entries });
    const session = new StoredSession({ id: agent }, "/", log, () => new Date());
    return await answer(query, { session, sender, signal });
  }
  return { search, reads, follower };
}

/** The sessions that a result names, in its order. */
export const sessionsIn = (result) => result.match(/(?<=^<past-chat session=")[^"]+/gm) ?? [];

/** Has the model of a running server search for someone, and returns what it is told. */
export async function searchIn(run, query, from) {
  run.api.script([call("session_search", { query })], "Done.");
  await run.ask("Look it up", from);
  return run.api.results().at(-1).text;
}
