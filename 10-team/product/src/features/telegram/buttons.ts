// Builds the buttons under a Telegram message, and turns a press into an incoming message.

import type { CallbackQuery, InlineKeyboardMarkup, UserFromGetMe } from "grammy/types";
import { inRows } from "../../base/channels/layout.ts";
import type { Button, Inbound } from "../../core/channel.ts";
import { readMessage } from "./inbound.ts";

const MAX_BYTES = 64;
/** With three in a row, a phone cuts a longer label short. */
const SHORT_LABEL = 12;

/** A button that Telegram would refuse is left out, so that the message still arrives. */
export function keyboardOf(buttons: Button[] = []): InlineKeyboardMarkup | undefined {
  const keys = buttons
    .filter(({ line }) => Buffer.byteLength(line) <= MAX_BYTES)
    .map(({ label, line }) => ({ text: label, callback_data: line }));
  const perRow = keys.every(({ text }) => text.length <= SHORT_LABEL) ? 3 : 2;
  return keys.length > 0 ? { inline_keyboard: inRows(keys, perRow) } : undefined;
}

/** A client can send any `data`, so a press has only the authority of a typed message. */
export function pressOf(query: CallbackQuery, me: UserFromGetMe): Inbound | undefined {
  const { id, from, data, message } = query;
  // A broadcast channel's readers can press buttons but cannot type, so their presses are dropped.
  if (!message || message.chat.type === "channel") return undefined;

  const { message_id, date, chat, is_topic_message, message_thread_id } = message;
  const where = { message_id, date, chat, is_topic_message, message_thread_id };
  // The press is read as a reply to the bot, which needs no mention.
  const reply_to_message = { ...where, from: me, reply_to_message: undefined };
  const typed = data && readMessage({ ...where, from, text: data, reply_to_message }, me)?.message;
  // `date` is when the button was sent, not pressed. A press cannot be edited, so it has no version.
  const own = { id: `${me.id}/press/${id}`, sentAt: undefined, version: undefined };
  return typed ? { ...typed, ...own } : undefined;
}
