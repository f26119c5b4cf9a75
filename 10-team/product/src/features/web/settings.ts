// The `websearch` and `webread` sections of the config.
import * as z from "zod";
import type { Env } from "../../lib/env.ts";

export const SEARCH_PROVIDERS = ["duckduckgo", "tavily", "brave", "searxng"] as const;

const address = z.url({ protocol: /^https?$/ }).optional();

export const websearch = z.object({
  provider: z.enum(SEARCH_PROVIDERS).optional(),
  api_key: z.string().optional(),
  api_base: address,
  fallback_base: address,
});
export type SearchSettings = z.infer<typeof websearch>;

const host = z
  .string()
  .regex(/^([^\s/:*@]+(:\d+)?|\[[\da-f:.]+\](:\d+)?)$/i, "must be a host, or host:port");

export const webread = z.object({
  provider: z.enum(["builtin", "crawl4ai"]).optional(),
  api_key: z.string().optional(),
  api_base: address,
  allow_hosts: z.array(host).default([]),
});
export type ReadSettings = z.infer<typeof webread>;

/** The provider to use, and its key. SEARCH_API_KEY is for Tavily, and is sent to no other service. */
export function chosenProvider({ provider, api_key }: SearchSettings, env: Env) {
  const tavilyKey = api_key ?? env.SEARCH_API_KEY?.trim();
  const name = provider ?? (tavilyKey ? "tavily" : "duckduckgo");
  return { name, key: name === "tavily" ? tavilyKey : api_key };
}
