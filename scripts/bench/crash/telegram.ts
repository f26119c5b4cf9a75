// As much of Telegram as the load needs. A message is offered until the server acknowledges it.
// The tests' fake cannot be used here, as it needs vitest.
import type { RequestListener } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import type { Said } from "./audit.ts";

export function fakeTelegram() {
  let updates: { update_id: number; message: object }[] = [];
  let numbered = 0;
  const replies: Said[] = [];
  const approved = new Set<string>();

  function say(chat: string, text: string): void {
    const from = { id: Number(chat), is_bot: false, first_name: "Owner" };
    const message = { message_id: ++numbered, from, chat: { id: from.id, type: "private" }, text };
    updates.push({ update_id: numbered, message });
  }

  /** The owner approves whatever is asked. */
  function hear(chat: string, text: string): void {
    replies.push({ chat, text });
    const [line, id] = /\/approve (\w+)/.exec(text) ?? [];
    if (!line || !id) return;
    approved.add(id);
    say(chat, line);
  }

  const listener: RequestListener = async (request, response) => {
    const body = Object(await json(request).catch(() => ({})));
    const method = request.url?.split("/").at(-1);
    let result: unknown = true;
    if (method === "getMe") result = { id: 900, is_bot: true, username: "brine_bot" };
    if (method === "sendMessage" && body.text) hear(String(body.chat_id), body.text);
    if (method === "getUpdates") {
      updates = updates.filter(({ update_id }) => update_id >= (body.offset ?? 0));
      while (body.timeout && updates.length === 0 && !response.closed) await setTimeout(10);
      result = updates;
    }
    response.end(JSON.stringify({ ok: true, result }));
  };

  return { listener, say, replies, approved, unacknowledged: () => updates.length };
}
