// Turns a Discord message into an `Inbound`, and says whether the message is addressed to the bot.
import { MessageFlags, MessageType, SnowflakeUtil } from "discord.js";
import { asQuote, NEXT_PART_MS, UNKNOWN_KIND, versionOf } from "../../base/channels/content.ts";
import type { Inbound, RemoteFile, Shared } from "../../core/channel.ts";
import { contentOf, type NameFor } from "./content.ts";
import { type Content, type Message, nameOf } from "./message.ts";

/** In a server the bot also has a role with the same name. A mention of either one counts. */
interface Bot {
  id: string;
  role?: string;
}

export function readMessage(bot: Bot, message: Message, knownName: NameFor) {
  const { author, referenced_message: replied } = message;
  if (author.bot || message.webhook_id) return undefined;
  // The other types are Discord's notices, such as that someone has pinned a message.
  if (![MessageType.Default, MessageType.Reply].includes(message.type)) return undefined;

  const group = message.guild_id !== undefined;
  const answersBot = replied?.author.id === bot.id;
  const mentioned =
    message.mentions.some(({ id }) => id === bot.id) ||
    message.mention_roles.some((id) => id === bot.role);
  const nameFor: NameFor = (id) => (id === bot.id || id === bot.role ? "" : knownName(id));

  // What is forwarded is someone else's words, and never a command. Discord hides its author.
  const forwards = message.message_snapshots.map((snapshot) => snapshot.message);
  const others = replied && !answersBot ? [replied] : [];
  const quote = (other: Content) => asQuote(contentOf(other, nameFor));
  const { text, shared: attached, unread } = contentOf(message, nameFor);
  const shared: Shared[] = [
    ...others.map((each) => ({ kind: "reply", from: nameOf(each.author), text: quote(each) })),
    ...forwards.map((each) => ({ kind: "forward", text: quote(each) })),
    ...attached,
  ];
  const files = [
    ...filesIn(message, "own"),
    ...[...forwards, ...others].flatMap((each) => filesIn(each, "shared")),
  ];
  const isEmpty = !message.content && !text && shared.length + files.length + unread.length === 0;
  // An attachment's URL changes with each signature, so the version uses its name.
  const fileNames = message.attachments.map(({ filename }) => filename);

  const inbound = {
    id: message.id,
    user: author.id,
    name: nameOf(author),
    group,
    text,
    quote: answersBot ? replied.content : undefined,
    shared,
    files,
    unread: isEmpty || message.isMalformed ? [UNKNOWN_KIND] : unread,
    sentAt: SnowflakeUtil.timestampFrom(message.id),
    // Discord sends the comment on a forward as a second message.
    moreWithinMs: forwards.length > 0 ? NEXT_PART_MS : undefined,
    version: versionOf(message.content, fileNames),
  } satisfies Omit<Inbound, "chat">;
  return { message: inbound, isAddressed: !group || mentioned || answersBot };
}

/** `speaker` says whose voice it is, if this is a voice message. */
function filesIn({ attachments, flags }: Content, speaker: RemoteFile["voice"]): RemoteFile[] {
  const isVoiceMessage = ((flags ?? 0) & MessageFlags.IsVoiceMessage) !== 0;
  return attachments.map(({ filename, size, url, duration_secs }) => ({
    name: filename,
    bytes: size,
    ref: url,
    voice: isVoiceMessage ? speaker : undefined,
    seconds: duration_secs ?? undefined,
  }));
}
