// For `doctor`: whether the search provider has what it needs.

import type { Check, Say } from "../../cli/doctor/checks.ts";
import type { Env } from "../../lib/env.ts";
import type { SearchSettings } from "./index.ts";

export function searchCheck(settings: SearchSettings, env: Env): Check {
  function run(say: Say): void {
    const { api_key, api_base, provider: named } = settings;
    const tavilyKey = api_key ?? env.SEARCH_API_KEY;
    const provider = named ?? (tavilyKey ? "tavily" : "duckduckgo");
    const has = { tavily: tavilyKey, brave: api_key, searxng: api_base, duckduckgo: true };
    const need = provider === "searxng" ? "api_base" : "api_key";
    if (has[provider]) say.ok(provider);
    else say.warning(`${provider} has no websearch.${need}, so DuckDuckGo is asked instead.`);
  }

  return { name: "search", fix: "Run `brine init`, or check websearch in the config.", run };
}
