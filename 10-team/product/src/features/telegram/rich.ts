// Converts a rich message to Markdown. Telegram sends any list or table that way, with no `text`.
import type { Message, RichBlock, RichMessageButton, RichText } from "grammy/types";
import { isoTime, joinTexts } from "../../base/channels/content.ts";
import { fenced } from "../../lib/text.ts";

/** `media` has each file, shaped as a plain message. `hasUnknown` means a new type of block. */
export function readRich(blocks: RichBlock[] = []) {
  const media: Partial<Message>[] = [];
  let hasUnknown = false;
  const readAll = (inner: RichBlock[], gap = "\n\n") => joinTexts(inner.map(readBlock), gap);

  function file(message: Partial<Message>, caption?: Caption): string {
    media.push(message);
    return captionOf(caption);
  }

  function readBlock(block: RichBlock): string {
    switch (block.type) {
      case "paragraph":
      case "footer":
      case "thinking":
        return inline(block.text);
      case "heading":
        return `${"#".repeat(block.size)} ${inline(block.text)}`;
      case "pre":
        return fenced(inline(block.text)).replace("\n", () => `${block.language ?? ""}\n`);
      case "divider":
        return "---";
      case "mathematical_expression":
        return `$$${block.expression}$$`;
      case "anchor":
        return "";
      case "list":
        return joinTexts(
          block.items.map(({ label, blocks, has_checkbox, is_checked }) => {
            const marker = /[\p{L}\p{N}]/u.test(label ?? "") ? label : "-";
            const box = has_checkbox ? `[${is_checked ? "x" : " "}] ` : "";
            const body = readAll(blocks, "\n").replaceAll(
              "\n",
              `\n${" ".repeat(marker.length + 1)}`,
            );
            return `${marker} ${box}${body}`;
          }),
        );
      case "blockquote":
        return quotation(readAll(block.blocks), block.credit);
      case "expandable_blockquote":
      case "pullquote":
        return quotation(inline(block.text), block.credit);
      case "collage":
      case "slideshow":
        return joinTexts([readAll(block.blocks), captionOf(block.caption)]);
      case "table":
        return joinTexts([inline(block.caption), table(block.cells)], "\n\n");
      case "details":
        return joinTexts([inline(block.summary), readAll(block.blocks)], "\n\n");
      case "map": {
        const { latitude, longitude } = block.location;
        return joinTexts([`[A map: ${latitude}, ${longitude}]`, captionOf(block.caption)]);
      }
      case "buttons":
        return block.buttons.map(button).join(" ");
      case "animation":
      case "audio":
      case "document":
      case "photo":
      case "video": {
        const { type: _type, caption, ...message } = block;
        return file(message, caption);
      }
      case "voice_note":
        return file({ voice: block.voice_note }, block.caption);
      default:
        block satisfies never;
        hasUnknown = true;
        return "";
    }
  }

  const text = readAll(blocks);
  return { text, media, hasUnknown };
}

function inline(text: RichText = ""): string {
  if (typeof text === "string") return text;
  if (Array.isArray(text)) return text.map((each) => inline(each)).join("");
  switch (text.type) {
    case "url":
      return linked(inline(text.text), text.url);
    case "email_address":
      return linked(inline(text.text), text.email_address);
    case "phone_number":
      return linked(inline(text.text), text.phone_number);
    case "strikethrough":
      return `~~${inline(text.text)}~~`;
    case "code":
      return `\`${inline(text.text)}\``;
    case "subscript":
      return `<sub>${inline(text.text)}</sub>`;
    case "superscript":
      return `<sup>${inline(text.text)}</sup>`;
    case "date_time":
      return `${inline(text.text)} (${isoTime(text.unix_time)})`;
    case "custom_emoji":
      return text.alternative_text;
    case "mathematical_expression":
      return `$${text.expression}$`;
    case "button":
      return button(text.button);
    case "anchor":
      return "";
    default:
      // Every other type wraps a text. A new type that does not will fail to compile here.
      return inline(text.text);
  }
}

type Caption = { text: RichText; credit?: RichText };
type Cell = Extract<RichBlock, { type: "table" }>["cells"][number][number];

function table(rows: Cell[][]): string {
  /** For each column, the last row that a cell from above reaches into. */
  const covered: number[] = [];
  const grid = rows.map((cells, row) => {
    const texts: string[] = [];
    for (const { text, colspan = 1, rowspan = 1 } of cells) {
      while ((covered[texts.length] ?? -1) >= row) texts.push("");
      for (let span = 0; span < colspan; span++) {
        covered[texts.length] = row + rowspan - 1;
        texts.push(span === 0 ? inline(text).replaceAll("|", "\\|").replaceAll("\n", "<br>") : "");
      }
    }
    return texts;
  });
  const divider = Array.from(covered, () => "---");
  return joinTexts(grid.toSpliced(1, 0, divider).map((texts) => `| ${texts.join(" | ")} |`));
}

function quotation(text: string, credit?: RichText): string {
  return joinTexts([text, inline(credit)]).replace(/^/gm, "> ");
}

function captionOf(caption?: Caption): string {
  return joinTexts([inline(caption?.text), inline(caption?.credit)]);
}

function button(key: RichMessageButton): string {
  return "url" in key ? linked(inline(key.text), key.url) : `[${inline(key.text)}]`;
}

function linked(text: string, address: string): string {
  return text === address ? text : `[${text}](${address})`;
}
