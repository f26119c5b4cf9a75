// Telegram sends formatting as entities, apart from the text. This inserts as Markdown the formatting
// that changes the text's meaning. Bold, italics and the like are left out.

import type { MessageEntity } from "grammy/types";
import { isoTime } from "../../base/channels/content.ts";

export function withEntities(text: string, entities: MessageEntity[] = []): string {
  /** What to insert, by offset. Offsets count UTF-16 units, as JavaScript does. */
  const inserts = new Map<number, { closing: string; opening: string }>();
  const at = (offset: number) => inserts.get(offset) ?? { closing: "", opening: "" };
  const outerFirst = entities.toSorted((a, b) => a.offset - b.offset || b.length - a.length);
  for (const entity of outerFirst) {
    const [start, end] = [entity.offset, entity.offset + entity.length];
    const [open, close] = marksOf(entity) ?? ["", ""];
    inserts.set(start, { ...at(start), opening: at(start).opening + open });
    inserts.set(end, { ...at(end), closing: close + at(end).closing });
  }

  let written = "";
  let done = 0;
  for (const [offset, { closing, opening }] of [...inserts].sort(([a], [b]) => a - b)) {
    written += text.slice(done, offset) + closing + opening;
    done = offset;
  }
  return written + text.slice(done);
}

function marksOf(entity: MessageEntity): [open: string, close: string] | undefined {
  switch (entity.type) {
    case "text_link":
      return ["[", `](${entity.url})`];
    case "strikethrough":
      return ["~~", "~~"];
    case "code":
      return ["`", "`"];
    case "pre":
      return [`\`\`\`${entity.language ?? ""}\n`, "\n```"];
    case "blockquote":
    case "expandable_blockquote":
      return ["<blockquote>", "</blockquote>"];
    case "date_time":
      return ["", ` (${isoTime(entity.unix_time)})`];
    case "bold":
    case "italic":
    case "underline":
    case "spoiler":
    case "mention":
    case "text_mention":
    case "hashtag":
    case "cashtag":
    case "bot_command":
    case "url":
    case "email":
    case "phone_number":
    case "custom_emoji":
      return undefined;
    default:
      entity satisfies never;
      return undefined;
  }
}
