// A client of a conversation's record, which keeps what a page would show.
import { expect, onTestFinished } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";

let sent = 0;

/** One line for each item, with what a person would see of it. */
export function lineOf(item) {
  const state = item.state ?? (item.failed ? "failed" : undefined);
  const what = item.text ?? item.tool ?? item.title ?? item.file.name;
  return `${item.kind}${state ? ` ${state}` : ""}: ${what}`;
}

/** All that the server holds, page by page. */
export async function storedIn(run, source = "console") {
  const { body } = await run.http(`GET /chat/record?source=${source}`);
  let { items } = body;
  for (let more = body.replaces.hasOlder; more; ) {
    const older = await run.http(`GET /chat/record?source=${source}&before=${items[0].position}`);
    items = [...older.body.items, ...items];
    more = older.body.hasOlder;
  }
  return items;
}

/** Give `from` an earlier reader, to reconnect with what that one had. */
export async function reader(run, { source = "console", from } = {}) {
  const byId = new Map(from?.items().map((item) => [item.id, item]));
  const { revision, epoch } = from?.last() ?? {};
  const query = from ? `&after=${revision}&epoch=${epoch}` : "";
  const { socket, frames } = await run.connect(`/chat/record/stream?source=${source}${query}`);
  onTestFinished(() => expect(run.stderr).not.toMatch(/The record of/));
  let [applied, draft] = [0, ""];

  function items() {
    for (const frame of frames.slice(applied)) {
      if (frame.replaces) byId.clear();
      for (const item of frame.items) byId.set(item.id, item);
      draft = draft.slice(0, frame.draft.keep) + frame.draft.text;
    }
    applied = frames.length;
    const shown = [...byId.values()].filter(({ kind }) => kind !== "removed");
    return shown.sort((first, second) => first.position - second.position);
  }
  const lines = () => items().map(lineOf);
  const last = () => frames.at(-1);
  const post = (content, more) =>
    run.http("POST /chat/messages", { source, id: `m${++sent}`, content, ...more });

  /** Sends a message, and waits until all that it started is over. */
  async function say(content, more) {
    const { body } = await post(content, more);
    const isAnswered = () => items().findLast(({ kind }) => kind !== "call")?.id !== body.id;
    await eventually(() => byId.has(body.id) || void items()).toBe(true);
    await eventually(() => isAnswered() && !last().status.turn).toBe(true);
    return body;
  }

  await eventually(() => frames.length).toBeGreaterThan(0);
  const find = (kind) => items().findLast((item) => item.kind === kind);
  return { socket, frames, items, lines, last, find, post, say, draft: () => items() && draft };
}
