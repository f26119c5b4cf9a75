// The shape of a Discord message, as far as Brine reads it.
import type { APIMessage } from "discord.js";
import * as z from "zod";

/** A Discord id, which Discord calls a snowflake. */
export const id = z.string().regex(/^\d+$/);
const words = z.string().nullish();
const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);

export const person = z.object({
  id,
  username: z.string(),
  global_name: words,
  bot: z.boolean().optional(),
});
const address = z.object({ url: words }).nullish();
const pollMedia = z.object({ text: words, emoji: z.object({ name: words }).nullish() });

/** The fields that a forwarded message also has. */
const content = z.object({
  content: z.string().default(""),
  mentions: list(person),
  attachments: list(
    z.object({
      filename: z.string(),
      size: z.number(),
      url: z.string(),
      description: words,
      duration_secs: z.number().nullish(),
    }),
  ),
  flags: z.number().nullish(),
  embeds: list(
    z.object({
      title: words,
      description: words,
      url: words,
      author: z.object({ name: words }).nullish(),
      provider: z.object({ name: words }).nullish(),
      footer: z.object({ text: words }).nullish(),
      fields: list(z.object({ name: words, value: words })),
      image: address,
      video: address,
      components: list(z.unknown()),
    }),
  ),
  components: list(z.unknown()),
  sticker_items: list(z.object({ name: z.string() })),
  poll: z
    .object({
      question: pollMedia,
      answers: list(z.object({ answer_id: z.number().optional(), poll_media: pollMedia })),
      results: z
        .object({ answer_counts: list(z.object({ id: z.number(), count: z.number() })) })
        .nullish(),
    })
    .nullish(),
  activity: z.unknown().optional(),
  shared_client_theme: z.unknown().optional(),
});
export type Content = z.infer<typeof content>;

/** Enough to tell who sent a message to whom, even if the rest cannot be read. */
const header = z.object({
  id,
  channel_id: id,
  guild_id: id.optional(),
  type: z.number(),
  author: person,
  webhook_id: id.optional(),
  mentions: list(person),
  mention_roles: list(id),
  edited_timestamp: words,
});

/** The gateway and the HTTP API give a message in the same shape. */
export const discordMessage = content.extend({
  ...header.shape,
  /** The message that this one replies to. Null if it has been deleted. */
  referenced_message: content.extend({ author: person }).nullish(),
  message_snapshots: list(z.object({ message: content })),
});
export type Message = z.infer<typeof discordMessage> & { isMalformed?: boolean };

/** Why each other field is not read. A field that Discord adds fails to compile until it is listed. */
({
  timestamp: "the id holds the time",
  message_reference: "referenced_message and message_snapshots hold what it points to",
  mention_channels: "only on webhooks' crossposts",
  stickers: "replaced by sticker_items",
  tts: "not content",
  mention_everyone: "not content",
  reactions: "not content",
  nonce: "not content",
  pinned: "not content",
  position: "not content",
  thread: "not content",
  application: "only on an app's messages, or beside activity",
  application_id: "only on an app's messages",
  interaction: "only on an app's messages",
  interaction_metadata: "only on an app's messages",
  resolved: "only on an app's messages",
  call: "only on Discord's notices",
  role_subscription_data: "only on Discord's notices",
}) satisfies Record<Exclude<keyof APIMessage, keyof Message>, string>;

export function parseMessage(raw: unknown): Message | undefined {
  const whole = discordMessage.safeParse(raw).data;
  if (whole) return whole;
  const known = header.safeParse(raw).data;
  return known && { ...discordMessage.parse(known), isMalformed: true };
}

/** Only ids are checked here, so that one malformed message cannot block a whole channel. */
export function oldestFirst(page: unknown): { id: string }[] {
  const messages = z.array(z.looseObject({ id })).parse(page);
  return messages.sort((first, second) => Number(BigInt(first.id) - BigInt(second.id)));
}

export function nameOf({ global_name, username }: Message["author"]): string {
  return global_name ?? username;
}
