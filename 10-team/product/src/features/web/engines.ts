// The search providers that have a JSON API.
import * as z from "zod";
import { excerpt } from "../../lib/text.ts";
import { plainText } from "./html.ts";
import type { Bounds } from "./http.ts";
import { callService, endpoint } from "./service.ts";

export interface Query {
  query: string;
  max_results: number;
  key?: string;
  base?: string;
}

export interface Hit {
  title: string;
  url: string;
  snippet: string;
}

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? "");
const results = z.array(z.object({ title: text, url: text, content: text, description: text }));
const NO_KEY = "It has no key. Set websearch.api_key.";
const CHECK_KEY = "Check the key, and the quota of its plan.";

export async function tavily({ query, max_results, key, base }: Query, bounds: Bounds) {
  if (!key) throw new Error(NO_KEY);
  const service = {
    url: endpoint(base ?? "https://api.tavily.com", "/search"),
    headers: { authorization: `Bearer ${key}` },
    json: { query, max_results },
    answer: z.object({ results }),
    key,
    advice: CHECK_KEY,
  };
  const answer = await callService(service, bounds);
  return answer.results.map((result): Hit => ({ ...result, snippet: result.content }));
}

export async function brave({ query, max_results, key, base }: Query, bounds: Bounds) {
  if (!key) throw new Error(NO_KEY);
  const fields = { q: query, count: String(max_results) };
  const service = {
    url: endpoint(base ?? "https://api.search.brave.com", "/res/v1/web/search", fields),
    headers: { "x-subscription-token": key },
    // When nothing matches, there is no `web`.
    answer: z.union([
      z.object({ web: z.object({ results }) }),
      z.object({ type: z.literal("search"), web: z.null().optional() }),
    ]),
    key,
    advice: CHECK_KEY,
  };
  const { web } = await callService(service, bounds);
  return (web?.results ?? []).map(({ title, url, description }): Hit => {
    return { title, url, snippet: plainText(description).text };
  });
}

export async function searxng({ query, base }: Query, bounds: Bounds) {
  if (!base) throw new Error("It has no address. Set websearch.api_base.");
  const service = {
    url: endpoint(base, "/search", { q: query, format: "json" }),
    answer: z.object({ results, unresponsive_engines: z.array(z.unknown()).default([]) }),
    advice: "Check api_base, and that search.formats in the server's settings.yml lists json.",
  };
  const answer = await callService(service, bounds);
  if (answer.results.length === 0 && answer.unresponsive_engines.length > 0) {
    const engines = excerpt(JSON.stringify(answer.unresponsive_engines), 200);
    throw new Error(`Its engines did not answer: ${engines}. Try later.`);
  }
  return answer.results.map((result): Hit => ({ ...result, snippet: result.content }));
}
