// Turns a WeChat message into an `Inbound`. Drops the bot's own, unfinished and group messages.
import { hash } from "node:crypto";
import * as z from "zod";
import {
  asSpoken,
  joinTexts,
  NO_TRANSCRIPT,
  UNKNOWN_KIND,
  waitForMore,
} from "../../base/channels/content.ts";
import type { Inbound, RemoteFile } from "../../core/channel.ts";
import { media } from "./media.ts";

const FROM_BOT = 2;
const UNFINISHED = 1;
/** A text this long may have been split by the phone. */
const MAY_BE_SPLIT = 1800;

const text = z.string().optional();
const content = z.object({
  text_item: z.object({ text }).optional(),
  /** `playtime` is in milliseconds. */
  voice_item: z
    .object({ text, media, playtime: z.number().optional().catch(undefined) })
    .optional(),
  image_item: z.object({ media, aeskey: text }).optional(),
  file_item: z.object({ media, file_name: text, len: z.coerce.number().catch(0) }).optional(),
  video_item: z.object({ media }).optional(),
});
type Content = z.infer<typeof content>;

const reference = z.object({
  title: text,
  svr_id: text,
  message_item: content.optional(),
  /** The first and last characters of the part that was selected. */
  partial_text: z.object({ start: text, end: text }).optional(),
});
const item = content.extend({ ref_msg: reference.optional() });

export const wechatMessage = z.object({
  message_id: text,
  from_user_id: z.string().min(1),
  client_id: text,
  create_time_ms: z.number().optional().catch(undefined),
  group_id: text,
  message_type: z.number().optional(),
  message_state: z.number().optional(),
  context_token: text,
  // An item of an unknown shape becomes empty, and is then reported as unread.
  item_list: z.array(item.catch({})).catch([]),
});
type Message = z.infer<typeof wechatMessage>;

/** `recall` finds a message's text by its id, which is all that newer phones put in a quote. */
export function inboundOf(
  message: Message,
  bot: string,
  recall: (id: string) => string | undefined,
): Inbound | undefined {
  const { from_user_id: user, item_list: items } = message;
  if (message.message_type === FROM_BOT || message.message_state === UNFINISHED) return undefined;
  if (message.group_id) return undefined;

  const isSpoken = items.some(({ voice_item }) => voice_item?.text);
  const words = joinTexts(items.map(textIn));
  const text = isSpoken ? asSpoken(words) : words;
  const quoted = items.find((item) => item.ref_msg)?.ref_msg;
  const files = [
    ...items.flatMap((item) => filesIn(item, "own")),
    ...filesIn(quoted?.message_item ?? {}, "shared"),
  ];
  const unread = items.length === 0 ? [UNKNOWN_KIND] : items.flatMap(unreadIn);

  const { message_item = {}, svr_id = "", title, partial_text: part } = quoted ?? {};
  const whole = textIn(message_item) || recall(svr_id) || title || "[An earlier message]";
  const quote = part?.start
    ? `${whole}\n[Selected: from "${part.start}" to "${part.end ?? ""}"]`
    : whole;
  // The token is left out of the hash, since a redelivery may have a new token.
  const id =
    message.message_id ?? hash("sha256", JSON.stringify({ ...message, context_token: "" }));
  return {
    id: `${bot}/${id}`,
    user,
    // iLink gives no names.
    name: user,
    chat: user,
    group: false,
    text,
    isSpoken,
    quote: quoted && quote,
    files,
    unread,
    sentAt: message.create_time_ms,
    moreWithinMs: waitForMore(text, files, MAY_BE_SPLIT),
  };
}

function unreadIn(each: Content): string[] {
  if (each.text_item || textIn(each) || filesIn(each, "own").length > 0) return [];
  return [each.voice_item ? NO_TRANSCRIPT : UNKNOWN_KIND];
}

function textIn({ text_item, voice_item }: Content): string {
  return voice_item?.text || text_item?.text || "";
}

/** A voice message is a file only if WeChat has not transcribed it. `speaker` says whose it is. */
function filesIn(content: Content, speaker: RemoteFile["voice"]): RemoteFile[] {
  const { image_item: image, file_item: file, video_item: video, voice_item: voice } = content;
  if (voice?.media && !voice.text) {
    const seconds = voice.playtime && voice.playtime / 1000;
    return [{ name: "voice.silk", ref: JSON.stringify(voice.media), voice: speaker, seconds }];
  }
  if (image?.media) {
    const aes_key = Buffer.from(image.aeskey ?? "").toString("base64") || image.media.aes_key;
    return [{ name: "image", ref: JSON.stringify({ ...image.media, aes_key }) }];
  }
  if (file?.media) {
    return [{ name: file.file_name || "file", bytes: file.len, ref: JSON.stringify(file.media) }];
  }
  return video?.media ? [{ name: "video.mp4", ref: JSON.stringify(video.media) }] : [];
}
