// Long-polls WeChat for messages, and acknowledges each batch once it is stored.

import * as z from "zod";
import { NO_SENDER } from "../../base/channels/content.ts";
import { FinalError, type Line } from "../../core/channel.ts";
import { keyFor } from "../../core/origins.ts";
import { NoAnswer } from "./api.ts";
import type { Bot } from "./bot.ts";
import { inboundOf, wechatMessage } from "./inbound.ts";

const POLL_MS = 35_000;

const updates = z.object({
  msgs: z.array(z.unknown()).default([]),
  get_updates_buf: z.string().optional(),
  longpolling_timeout_ms: z.int().positive().max(240_000).catch(POLL_MS),
});

export async function poll(bot: Bot, line: Line): Promise<void> {
  const { api, services } = bot;
  const { signal } = line;
  try {
    // A poll may block for half a minute, so this call checks the login first.
    await api.notify("msg/notifystart", { body: {}, signal });
    line.connected(bot.id);
  } catch (error) {
    if (error instanceof FinalError) throw error;
  }

  const cursorKey = keyFor("cursor", bot.id);
  let cursor = (await services.state.get<string>(cursorKey)) ?? "";
  for (let pollMs = POLL_MS; !signal.aborted; ) {
    const began = services.now();
    const body = { get_updates_buf: cursor };
    const reply = await api
      .call("getupdates", updates, { body, timeoutMs: Math.ceil(pollMs * 1.2), signal })
      .catch((error) => {
        if (!(error instanceof NoAnswer)) throw error;
        return updates.parse({});
      });
    line.connected(bot.id);
    for (const message of reply.msgs) await deliver(message, bot, line);

    // Polling with the new cursor acknowledges the batch. Until then, WeChat resends the batch.
    const next = reply.get_updates_buf || cursor;
    if (next !== cursor) await services.state.set(cursorKey, next);
    if (next === cursor || reply.msgs.length === 0) await bot.waitOutGap(began, signal);
    [cursor, pollMs] = [next, reply.longpolling_timeout_ms];
  }
}

async function deliver(raw: unknown, bot: Bot, line: Line): Promise<void> {
  const { data: message } = wechatMessage.safeParse(raw);
  if (!message) return bot.services.log(NO_SENDER);
  const inbound = inboundOf(message, bot.id, (id) => bot.recall(message.from_user_id, id));
  if (!inbound) return;
  // Save the token first: receiving the message releases held replies, which need the new token.
  if (message.context_token)
    await bot.saveContext(inbound.user, message.context_token, line.admits(inbound.user));
  bot.remember(inbound.user, message.message_id, inbound.text);
  await line.receive(inbound);
}
