// Turns a Telegram message into an `Inbound`, and says whether the message is addressed to the bot.

import type { Message, UserFromGetMe } from "grammy/types";
import {
  asQuote,
  joinTexts,
  NEXT_PART_MS,
  UNKNOWN_KIND,
  versionOf,
} from "../../base/channels/content.ts";
import type { Candidate } from "../../base/channels/group-parts.ts";
import type { Inbound } from "../../core/channel.ts";
import { NAME } from "../../lib/name.ts";
import { authorOf, type Content, contentOf, nameOf, titleOf } from "./content.ts";
import { withEntities } from "./entities.ts";
import { isNotice } from "./fields.ts";

const MAX_CHARACTERS = 4096;
/** Telegram Desktop splits a long text anywhere after half of the limit, so more may follow this. */
const MAY_BE_SPLIT = 2000;

export function readMessage(message: Message, me: UserFromGetMe): Candidate | undefined {
  const { from, chat, forward_origin: origin, via_bot: via } = message;
  // An anonymous admin, or a channel, writes under a shared id, which identifies nobody.
  if (!from || from.is_bot || message.sender_chat || isNotice(message)) return undefined;

  const own = safeContentOf(message);
  // What is forwarded, or picked from an inline bot, is someone else's words and never a command.
  const isOwn = !origin && !via;
  const raw = message.text ?? message.caption ?? own.text;
  const [, command, target] = (isOwn && /^(\/[\w:-]+)(?:@(\w+))?(?!\S)/.exec(raw)) || [];
  if (target && target.toLowerCase() !== me.username.toLowerCase()) return undefined;

  const mention = new RegExp(`(?<!\\w)@${me.username}\\b`, "i");
  // Telegram marks every message in a topic as a reply to the topic's first message.
  const replied = message.reply_to_message?.forum_topic_created
    ? undefined
    : message.reply_to_message;
  const group = chat.type !== "private";
  const entities = message.entities ?? message.caption_entities ?? [];
  const isMentioned =
    mention.test(raw) ||
    entities.some((each) => each.type === "text_mention" && each.user.id === me.id);
  const isAddressed = !group || Boolean(command) || isMentioned || replied?.from?.id === me.id;

  // A command that was copied from a code block keeps that formatting, and must still run.
  const links = entities.filter(({ type, offset }) => type === "text_link" && offset > 0);
  const written = command ? withEntities(raw, links) : own.text;
  const bare = target ? written.replace(`@${target}`, "") : written;
  const text = group ? bare.replace(mention, "").trim() : bare;
  const author = origin
    ? { kind: "forward", from: authorOf(origin) }
    : { kind: "inline result", from: `@${via?.username}` };
  const context = replyContextOf(message, replied, me);
  const length = message.text?.length ?? 0;
  const isPart = message.media_group_id || origin || length >= MAY_BE_SPLIT;
  const fileIds = own.files.map(({ uniqueId }) => uniqueId);
  const isSpoken = isOwn && Boolean(message.voice ?? message.video_note);
  const ownFiles = own.files.map((file) =>
    isSpoken && file.voice ? { ...file, voice: "own" as const } : file,
  );

  const inbound: Inbound = {
    // A direct chat has the same id with every bot, and each bot's messages are numbered from 1.
    id: `${me.id}/${chat.id}/${message.message_id}`,
    user: String(from.id),
    name: nameOf(from),
    chat: String(chat.id),
    // Outside a topic, this id only labels a chain of replies, and cannot be sent to.
    thread: message.is_topic_message ? message.message_thread_id?.toString() : undefined,
    group,
    text: isOwn ? text : "",
    quote: context.quote || undefined,
    shared: [...context.shared, ...(isOwn ? own.shared : [{ ...author, text: asQuote(own) }])],
    files: [...ownFiles, ...context.files].map(({ uniqueId: _, ...file }) => file),
    unread: [...own.unread, ...context.unread],
    sentAt: message.date * 1000,
    moreWithinMs: isPart ? NEXT_PART_MS : undefined,
    isCut: length >= MAX_CHARACTERS,
    version: versionOf(own.text, fileIds),
  };
  return { message: inbound, isAddressed };
}

export function readEdit(message: Message, me: UserFromGetMe): Candidate | undefined {
  // A live location is edited as its sender moves. Other people can change a poll or a checklist,
  // and their words must not count as the sender's.
  const { location, poll, checklist, edit_date } = message;
  if (!edit_date || location || poll || checklist?.others_can_add_tasks) return undefined;
  const candidate = readMessage(message, me);
  return (
    candidate && { ...candidate, message: { ...candidate.message, editedAt: edit_date * 1000 } }
  );
}

/** Never throws: Telegram would resend a malformed message for ever, and block the channel. */
function safeContentOf(message: Partial<Message>): Content {
  const unknown = { text: "", shared: [], files: [], unread: [UNKNOWN_KIND] };
  try {
    const content = contentOf(message);
    return Object.values(content).some(({ length }) => length > 0) ? content : unknown;
  } catch {
    return unknown;
  }
}

/** What the message replies to, in this chat or in another. */
function replyContextOf(message: Message, replied: Message | undefined, me: UserFromGetMe) {
  const { external_reply: external, quote, reply_to_story } = message;
  const context: Omit<Content, "text"> & { quote?: string } = {
    shared: [],
    files: [],
    unread: reply_to_story ? ["a story"] : [],
  };
  const other = replied ?? external;
  if (!other) return context;

  const task = other.checklist?.tasks.find(({ id }) => id === message.reply_to_checklist_task_id);
  const option = other.poll?.options.find(
    ({ persistent_id: id }) => id && id === message.reply_to_poll_option_id,
  );
  const chosen = quote ? withEntities(quote.text, quote.entities) : (task ?? option)?.text;
  if (replied?.from?.id === me.id) {
    return {
      ...context,
      quote: chosen ?? asQuote(safeContentOf({ ...replied, reply_markup: undefined })),
    };
  }

  const content = safeContentOf(other);
  const origin = external?.origin ?? replied?.forward_origin;
  const sender = replied?.sender_chat ? titleOf(replied.sender_chat) : nameOf(replied?.from ?? {});
  const unread = content.unread.map((what) => `[${NAME} cannot read ${what}.]`);
  const text = chosen ?? joinTexts([asQuote(content), ...unread]);
  const shared = [{ kind: "reply", from: origin ? authorOf(origin) : sender, text }];
  return { ...context, shared, files: content.files };
}
