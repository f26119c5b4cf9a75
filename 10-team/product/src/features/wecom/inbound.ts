// Turns a WeCom callback into an `Inbound`. In a group, WeCom delivers only mentions of the bot.
import type * as Sdk from "@wecom/aibot-node-sdk";
import * as z from "zod";
import { asSpoken, NO_TRANSCRIPT, UNKNOWN_KIND, waitForMore } from "../../base/channels/content.ts";
import type { Inbound, RemoteFile } from "../../core/channel.ts";

/** WeCom's clients are reported to split a text at about 4,000 characters. */
const MAY_BE_SPLIT = 3800;

/** A field of an unknown shape counts as missing, and is then reported as unread. */
const lenient = <Shape extends z.ZodType>(shape: Shape) => shape.nullish().catch(undefined);
const words = lenient(z.object({ content: z.string().default("") }));
const media = lenient(z.object({ url: z.string(), aeskey: z.string().optional() }));
/** `msgtype` is not read, since it does not always match the field that is there. */
const item = z.object({ text: words, voice: words, image: media, file: media, video: media });
const content = item.extend({ mixed: lenient(z.object({ msg_item: z.array(item.catch({})) })) });
type Content = z.infer<typeof content>;

export const callback = z.object({
  headers: z.object({ req_id: z.string() }),
  body: content.extend({
    msgid: z.string().min(1),
    chattype: z.string().optional(),
    chatid: z.string().nullish(),
    from: z.object({ userid: z.string().min(1) }),
    quote: lenient(content),
  }),
});
type Callback = z.infer<typeof callback>;

/** The keys that a type names, without the index signature that the SDK's types have. */
type Named<Type> = keyof { [Key in keyof Type as string extends Key ? never : Key]: unknown };
type Field = `${Sdk.MessageType}` | Named<Sdk.BaseMessage> | keyof Sdk.QuoteContent;

/** Why each other field is not read. A field that the SDK adds fails to compile until it is listed. */
({
  aibotid: "the connection is this bot's alone",
  create_time: "WeCom keeps no backlog, so a message arrives as it is sent",
  response_url: "replies go over the connection",
  msgtype: "see item",
}) satisfies Record<Exclude<Field, keyof Callback["body"]>, string>;

export function inboundOf({ body }: Callback): Inbound | undefined {
  const [id, user] = [body.msgid, body.from.userid];
  const group = body.chattype === "group";
  const chat = group ? body.chatid : user;
  if (!chat) return undefined;

  const written = textIn(body);
  const bare = group ? written.replace(/^\s*@\S+\s*/, "") : written;
  const isSpoken = itemsIn(body).some(({ voice }) => voice?.content);
  const text = isSpoken ? asSpoken(bare) : bare;
  const files = [body, body.quote ?? {}].flatMap(filesIn);
  const quote = textIn(body.quote ?? {}) || undefined;
  const unread = (body.mixed?.msg_item ?? [body]).flatMap(unreadIn);
  if (body.quote && !quote && filesIn(body.quote).length === 0) unread.push("what was quoted");
  const moreWithinMs = waitForMore(written, files, MAY_BE_SPLIT);
  // WeCom gives no names.
  return { id, user, name: user, chat, group, text, isSpoken, quote, files, unread, moreWithinMs };
}

function unreadIn(each: Content): string[] {
  if (each.text || textIn(each) || filesIn(each).length > 0) return [];
  return [each.voice ? NO_TRANSCRIPT : UNKNOWN_KIND];
}

function itemsIn(whole: Content) {
  return [whole, ...(whole.mixed?.msg_item ?? [])];
}

function textIn(whole: Content): string {
  return itemsIn(whole)
    .flatMap(({ text, voice }) => text?.content || voice?.content || [])
    .join("\n");
}

/** The real name comes with the download. */
function filesIn(whole: Content): RemoteFile[] {
  return itemsIn(whole).flatMap(({ image, file, video }) =>
    Object.entries({ image, file, video }).flatMap(([name, found]) =>
      found ? { name, ref: JSON.stringify(found) } : [],
    ),
  );
}
