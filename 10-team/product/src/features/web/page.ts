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
/** Journals and archives often put a paper under `/pdf/`, with no extension. */
const FILE_ADDRESS = /\.(pdf|(doc|xls|ppt)[xm]?|od[tsp]|png|jpe?g|gif|webp)$|\/pdf(\/|$)/i;

export async function fetchPage(
  { url: written, offset = 0 }: { url: string; offset?: number },
  { provider, api_base, api_key, allow_hosts }: ReadSettings,
  bounds: Bounds,
  converter?: Converter,
): Promise<string | ToolResult> {
  const url = URL.parse(written);
  if (!url) throw new Error("That is not a whole address. Write it as https://host/path.");
  const guard = addressGuard(allow_hosts);

  async function fetchDirectly(url: URL) {
    const fileBytes = converter && bounds.limits.attachment_bytes;
    const reply = await download({ url, guard, fileBytes, headers: { accept: ACCEPT } }, bounds);
    if (reply.status >= 300) {
      const advice = "Check the address, or try later.";
      throw new Error(`${reply.url.host} answered HTTP ${reply.status}. ${advice}`);
    }
    return reply;
  }
  const asFile = async (reply: { url: URL; bytes: Buffer }) =>
    converter && (await fileResult(reply, offset, converter, bounds));

  if (provider !== "crawl4ai" || !api_base) {
    const reply = await fetchDirectly(url);
    return (
      (await asFile(reply)) ?? partOf(await pageText(reply, bounds), reply.url, offset, bounds)
    );
  }
  // crawl4ai is a browser, and reads files badly. It still gets one that Brine cannot download.
  const mayBeFile = converter && FILE_ADDRESS.test(url.pathname);
  const reply = mayBeFile && (await fetchDirectly(url).catch(() => undefined));
  const file = reply && (await asFile(reply));
  return file || partOf(await crawl(url, guard, bounds, api_base, api_key), url, offset, bounds);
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
