// Asks the chosen search service, or DuckDuckGo if that fails, and lists what was found.
import type { Env } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";
import { excerpt } from "../../lib/text.ts";
import { duckduckgo } from "./duckduckgo.ts";
import { brave, type Hit, type Query, searxng, tavily } from "./engines.ts";
import type { Bounds } from "./http.ts";
import { chosenProvider, type SearchSettings } from "./settings.ts";
import { untrusted } from "./untrusted.ts";

export async function search(query: Query, settings: SearchSettings, env: Env, bounds: Bounds) {
  const { api_base, fallback_base } = settings;
  const { name: provider, key } = chosenProvider(settings, env);

  function listed(hits: Hit[], source: string): string {
    if (hits.length === 0) return `No results from ${source}. Try other words.`;
    const list = hits.slice(0, query.max_results).map(({ title, url, snippet }, index) => {
      const lines = [excerpt(title, 200), excerpt(url, 2000), excerpt(snippet, 600)];
      return `${index + 1}. ${lines.filter(Boolean).join("\n   ")}`;
    });
    return untrusted(list.join("\n\n"), source, bounds.limits, () => "[More results were cut.]");
  }

  let why = settings.provider ? "" : "No search provider is configured.";
  if (provider !== "duckduckgo") {
    const engine = { tavily, brave, searxng }[provider];
    try {
      return listed(await engine({ ...query, key, base: api_base }, bounds), provider);
    } catch (error) {
      if (bounds.signal.aborted) throw error;
      why = `${provider} failed: ${describeError(error)}`;
    }
  }

  const base = provider === "duckduckgo" ? (api_base ?? fallback_base) : fallback_base;
  const hits = await duckduckgo({ ...query, base }, bounds).catch((error) => {
    if (bounds.signal.aborted) throw error;
    throw new Error(`${why}\nDuckDuckGo failed: ${describeError(error)}`.trim());
  });
  const note = why && `[${why} DuckDuckGo was used instead.]\n`;
  return note + listed(hits, "duckduckgo");
}
