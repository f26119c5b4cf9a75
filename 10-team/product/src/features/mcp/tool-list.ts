// Fetches a connected server's list of tools, and notices when that list may have changed.
import type { Client } from "@modelcontextprotocol/client";
import * as z from "zod";

export const MOST_PAGES = 64;
const SUBSCRIBE_MS = 2000;
/** Used when the server gives a shorter TTL, or none. */
const SHORTEST_TTL_MS = 60_000;

/** For servers from before 2026. With the library's schemas, one faulty tool would hide them all. */
const page = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });

interface Options {
  /** The timeout of each request, in milliseconds. */
  timeout: number;
  changed(): void;
  warn(text: string): void;
}

export function toolLister(client: Client, { timeout, changed, warn }: Options) {
  let isListening = false;
  let expiry: NodeJS.Timeout | undefined;

  /** A 2026 server reports changes only to a subscriber. Without that, the list expires after its TTL. */
  async function listModern(signal: AbortSignal): Promise<unknown[]> {
    if (!isListening && client.getServerCapabilities()?.tools?.listChanged) {
      const asking = client.listen({ toolsListChanged: true }, { timeout: SUBSCRIBE_MS });
      const subscription = await asking.catch(() => undefined);
      isListening = subscription !== undefined;
      void subscription?.closed.then(() => {
        isListening = false;
        changed();
      });
    }
    const list = await client.listTools(undefined, { timeout, signal, cacheMode: "bypass" });
    const ttl = Math.min(Math.max(Number(list.ttlMs) || 0, SHORTEST_TTL_MS), 2 ** 31 - 1);
    clearTimeout(expiry);
    if (!isListening) expiry = setTimeout(changed, ttl).unref();
    return list.tools;
  }

  async function listLegacy(signal: AbortSignal): Promise<unknown[]> {
    const pages: unknown[][] = [];
    let cursor: string | undefined;
    do {
      const request = { method: "tools/list", params: { cursor } };
      const { tools, nextCursor } = await client.request(request, page, { timeout, signal });
      pages.push(tools);
      cursor = nextCursor ?? undefined;
    } while (cursor && pages.length < MOST_PAGES);
    if (cursor) warn(`Only the first ${MOST_PAGES} pages of its tools are read.`);
    return pages.flat();
  }

  return { listModern, listLegacy, stop: () => clearTimeout(expiry) };
}
