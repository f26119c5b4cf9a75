// Fetches a page, directly or through a crawl4ai server, and gives the model one part of it.
import * as z from "zod";
import type { ToolResult } from "../../../../src/core/tool.ts";
import type { Converter } from "../../core/converter.ts";
import { describeError } from "../../lib/errors.ts";
import { count, tooLarge } from "../../lib/text.ts";
import { textOf } from "./body.ts";
import { convert } from "./convert.ts";
import { fileResult } from "./file.ts";
import { addressGuard, type Guard } from "./guard.ts";
import { type Bounds, download, withTimeout } from "./http.ts";
import { callService } from "./service.ts";
import type { ReadSettings } from "./settings.ts";
import { untrusted } from "./untrusted.ts";

const ACCEPT = "text/html, text/markdown, text/plain, application/json, */*;q=0.5";

export async function fetchPage(
  { url: written, offset = 0 }: { url: string; offset?: number },
  { provider, api_base, api_key, allow_hosts }: ReadSettings,
  bounds: Bounds,
  converter?: Converter,
): Promise<string | ToolResult> {
  const url = URL.parse(written);
  if (!url) throw new Error("That is not a whole address. Write it as https://host/path.");
  const guard = addressGuard(allow_hosts);
  if (provider === "crawl4ai" && api_base) {
    return partOf(await crawl(url, guard, bounds, api_base, api_key), url, offset, bounds);
  }

  const fileBytes = converter && bounds.limits.attachment_bytes;
  const reply = await download({ url, guard, fileBytes, headers: { accept: ACCEPT } }, bounds);
  const { url: source, status } = reply;
  if (status >= 300) {
    throw new Error(`${source.host} answered HTTP ${status}. Check the address, or try later.`);
  }
  const file = converter && (await fileResult(reply, offset, converter, bounds));
  return file ?? partOf(await pageText(reply, bounds), source, offset, bounds);
}

function partOf(text: string, source: URL, offset: number, bounds: Bounds): string {
  if (text.trim() === "") return "The page has no text. It may need JavaScript to show any.";
  const length = count(text.length, "character");
  if (offset >= text.length) throw new Error(`The page has only ${length}. Use a lower offset.`);
  return untrusted(text.slice(offset), source.href, bounds.limits, (shown) => {
    return `[The page has ${length}. For more, fetch it again with offset ${offset + shown}.]`;
  });
}

async function pageText(
  reply: { url: URL; type: string; bytes: Buffer },
  { limits, signal }: Bounds,
) {
  const { url, type, bytes } = reply;
  const text = textOf(reply);
  // Text that is labelled as a file was downloaded under the larger limit.
  if (bytes.length > limits.page_bytes) {
    throw new Error(`${tooLarge("The page", limits.page_bytes)} Look for a smaller one.`);
  }
  const isHtml = type ? /^[\w/]+\/x?html\b/i.test(type) : /^\s*<(!doctype|html)/i.test(text);
  return isHtml ? await convert(text, url.href, signal) : text;
}

async function crawl(url: URL, guard: Guard, bounds: Bounds, base: string, key?: string) {
  await withTimeout(url, bounds, (signal) => guard(url, signal));
  const address = new URL(base);
  address.pathname = address.pathname.replace(/(\/md)?\/?$/, "/md");
  const service = {
    url: address,
    headers: key ? { authorization: `Bearer ${key}` } : undefined,
    json: { url: url.href, f: "fit" },
    answer: z.object({ success: z.boolean(), markdown: z.string().nullish() }),
    key,
    advice: "Check the page's address, and api_base and api_key under webread.",
  };
  const answer = await callService(service, bounds).catch((error) => {
    throw bounds.signal.aborted ? error : new Error(`crawl4ai failed: ${describeError(error)}`);
  });
  if (!answer.success) throw new Error("crawl4ai could not read the page. Check the address.");
  return answer.markdown ?? "";
}
