// Extracts the visible content of a Telegram message: its text, shared items and files.
import type { Chat, Checklist, Message, MessageOrigin, Poll, User } from "grammy/types";
import { isoTime, joinTexts } from "../../base/channels/content.ts";
import type { RemoteFile, Shared } from "../../core/channel.ts";
import { withEntities } from "./entities.ts";
import { unreadIn } from "./fields.ts";
import { readRich } from "./rich.ts";

export interface Content {
  /** What the message's author wrote. */
  text: string;
  /** What the author attached but did not write, such as a contact or a venue. */
  shared: Shared[];
  files: (RemoteFile & { uniqueId: string })[];
  unread: string[];
}

export function contentOf(message: Partial<Message>): Content {
  const { text, entities, caption, caption_entities, poll, checklist } = message;
  const { sticker, dice, location, venue } = message;
  const rich = readRich(message.rich_message?.blocks);
  const pollMedia = [poll?.media, ...(poll?.options.map(({ media }) => media) ?? [])];
  const place = location?.live_period ? "The start of a live location" : "A location";
  return {
    text: joinTexts([
      withEntities(text ?? caption ?? "", entities ?? caption_entities),
      rich.text,
      poll && pollText(poll),
      checklist && checklistText(checklist),
      sticker && `[A sticker: ${sticker.emoji ?? "no emoji"}]`,
      dice && `[A throw of ${dice.emoji}: ${dice.value}]`,
      location && !venue && `[${place}: ${location.latitude}, ${location.longitude}]`,
    ]),
    shared: [message, ...pollMedia].flatMap(sharedIn),
    files: [message, ...rich.media, ...pollMedia].flatMap(filesIn),
    unread: [...unreadIn(message), ...(rich.hasUnknown ? ["part of that message"] : [])],
  };
}

function sharedIn(message: Partial<Message> = {}): Shared[] {
  const { contact, venue, game, invoice, audio, giveaway, giveaway_winners: won } = message;
  const { url, is_disabled } = message.link_preview_options ?? {};
  const written = message.text ?? "";
  const buttons = message.reply_markup?.inline_keyboard.flat() ?? [];
  const texts = {
    contact: contact && [nameOf(contact), contact.phone_number, contact.vcard],
    venue: venue && [
      venue.title,
      venue.address,
      `${venue.location.latitude}, ${venue.location.longitude}`,
    ],
    game: game && [game.title, game.description, game.text],
    invoice: invoice && [
      invoice.title,
      invoice.description,
      `${invoice.total_amount} in the smallest unit of ${invoice.currency}`,
    ],
    "audio track": audio && [audio.performer, audio.title],
    giveaway: giveaway && [
      giveaway.prize_description,
      `Winners: ${giveaway.winner_count}, drawn at ${isoTime(giveaway.winners_selection_date)}`,
    ],
    "giveaway winners": won && [won.prize_description, ...won.winners.map(nameOf)],
    // A bot gets only a preview's URL, which may be absent from the text.
    "link preview": [
      url && !is_disabled && !written.includes(url.replace(/^\w+:\/\/|\/$/g, "")) && url,
    ],
    buttons: buttons.map((key) => ("url" in key ? `[${key.text}](${key.url})` : `[${key.text}]`)),
  };
  return Object.entries(texts)
    .map(([kind, parts = []]) => ({ kind, text: joinTexts(parts) }))
    .filter(({ text }) => text !== "");
}

function pollText(poll: Poll): string {
  const options = poll.options.map(({ text, voter_count, media }, index) =>
    joinTexts(
      [
        `- ${text}`,
        media?.link?.url,
        voter_count > 0 && `(votes: ${voter_count})`,
        poll.correct_option_ids?.includes(index) && "(correct)",
      ],
      " ",
    ),
  );
  const title = `[A ${poll.type === "quiz" ? "quiz" : "poll"}] ${poll.question}`;
  return joinTexts([title, poll.description, poll.media?.link?.url, ...options, poll.explanation]);
}

function checklistText({ title, tasks }: Checklist): string {
  const items = tasks.map(
    ({ text, text_entities, completion_date }) =>
      `- [${completion_date ? "x" : " "}] ${withEntities(text, text_entities)}`,
  );
  return joinTexts([`[A checklist] ${title}`, ...items]);
}

function filesIn(message: Partial<Message> = {}): Content["files"] {
  const { photo, live_photo, animation, document = animation, audio, voice } = message;
  const { video, video_note } = message;
  const still = photo ?? live_photo?.photo;
  const kinds = [
    [still?.at(-1), "photo.jpg"],
    [still ? undefined : live_photo, "video.mp4"],
    [document, document?.file_name ?? (animation ? "animation.mp4" : "file")],
    [audio, audio?.file_name ?? "audio"],
    [video ?? video_note, video?.file_name ?? "video.mp4"],
    [voice, "voice.ogg"],
  ] as const;
  return kinds.flatMap(([file, name]) => {
    if (!file) return [];
    const found = { name, bytes: file.file_size, ref: file.file_id, uniqueId: file.file_unique_id };
    const note = voice ?? video_note;
    // Only the caller can tell whether the sender is the one who speaks.
    if (file === note) return { ...found, voice: "shared" as const, seconds: note.duration };
    return file === audio ? { ...found, seconds: audio.duration } : found;
  });
}

export function authorOf(origin: MessageOrigin): string | undefined {
  switch (origin.type) {
    case "user":
      return nameOf(origin.sender_user);
    case "hidden_user":
      return origin.sender_user_name;
    case "chat":
      return joinTexts([titleOf(origin.sender_chat), origin.author_signature], ", ");
    case "channel":
      return joinTexts([titleOf(origin.chat), origin.author_signature], ", ");
    default:
      origin satisfies never;
      return undefined;
  }
}

export function nameOf({ first_name, last_name }: Partial<User>): string {
  return joinTexts([first_name, last_name], " ");
}

export function titleOf(chat: Chat): string {
  return chat.title ?? nameOf(chat);
}
