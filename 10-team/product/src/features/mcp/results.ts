// Turns a server's answer into a tool's result: one text, marked as untrusted, and its images.
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { envelope } from "../../../../src/core/envelope.ts";
import type { ResultBlock } from "../../../../src/core/model.ts";
import type { ToolResult } from "../../../../src/core/tool.ts";
import { imageFor } from "../../core/converter.ts";
import { firstPart } from "../../lib/clip.ts";
import { describeError } from "../../lib/errors.ts";
import { isMap, parseJson } from "../../lib/json.ts";
import { redact } from "../../lib/secrets.ts";
import type { Answer } from "./connection.ts";
import type { Server } from "./server.ts";

const TAG = "untrusted_mcp_result";
const MOST_IMAGES = 5;

const words = z.string().optional().catch(undefined);
const fields = { text: words, data: words, blob: words, uri: words, name: words, mimeType: words };
const item = z.object({ ...fields, type: words, resource: z.object(fields).optional() }).catch({});

/** `notes` are Brine's own, and follow the server's text. */
export async function resultOf(
  answer: Answer,
  notes: string[],
  server: Server,
): Promise<ToolResult> {
  const { content, structuredContent, isError } = answer;
  const [converter] = server.app.engine.hooks().all("converter");
  const texts: string[] = [];
  const images: ResultBlock[] = [];
  for (const { resource, ...own } of content.map((each) => item.parse(each))) {
    const { type, text, data, blob, uri, name, mimeType } = { ...own, ...resource };
    const isImage = type === "image" || mimeType?.startsWith("image/");
    const bytes = data ?? blob;
    if (text !== undefined) {
      texts.push(uri ? `${uri}:\n${text}` : text);
    } else if (type === "resource_link") {
      texts.push(`${name ?? "Link"}: ${uri}`);
    } else if (isImage && bytes && !isError && images.length < MOST_IMAGES) {
      // A model's API rejects an image in an error result, or one whose bytes do not match its type.
      await imageFor({ name: "The image", bytes: Buffer.from(bytes, "base64") }, converter).then(
        (image) => images.push(image),
        (error) => texts.push(`[Left out: ${describeError(error)}]`),
      );
    } else {
      texts.push(`[Left out: ${[mimeType ?? type ?? "an item", uri].join(" ").trim()}]`);
    }
  }
  if (addsTo(texts, structuredContent)) texts.push(JSON.stringify(structuredContent));

  // Mask, escape and cut the text before wrapping it, so that no later cut removes the closing tag.
  const masked = redact(texts.join("\n"), server.app.secretsOf());
  const whole = masked.replace(new RegExp(`<(?=/?${TAG})`, "gi"), "&lt;");
  const part = firstPart(whole, server.app.limits);
  const note = part.length < whole.length ? "\n[Cut here. To see the rest, ask for less.]" : "";
  const text = [envelope(TAG, part + note, { server: server.name }), ...notes].join("\n");
  return { content: [{ type: "text", text }, ...images], isError: isError ?? false };
}

/** Most servers repeat their structured result as text, and the model need not read it twice. */
function addsTo(texts: string[], structured: unknown): boolean {
  if (structured === undefined || (structured === null && texts.length > 0)) return false;
  // Some wrap a plain value, as in `{"result": "the text"}`.
  const values = isMap(structured) ? Object.values(structured) : [];
  const forms = values.length === 1 ? [structured, values[0]] : [structured];
  const isRepeat = (text: string) =>
    forms.some((form) => form === text || isDeepStrictEqual(form, parseJson(text)));
  return !texts.some(isRepeat);
}
