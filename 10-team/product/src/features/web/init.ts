// For `init`: which search provider to use.

import { Option } from "commander";
import type { Definition } from "../../base/definition.ts";
import { askSecret, askText, faultInAddress, type Interview } from "../../cli/init/questions.ts";
import { SEARCH_PROVIDERS } from "./settings.ts";

const SEARCH_KEYS: Record<string, string> = { tavily: "SEARCH_API_KEY", brave: "BRAVE_API_KEY" };

interface Flags {
  search?: (typeof SEARCH_PROVIDERS)[number];
  searchBase?: string;
}

export const searchQuestions: Definition["init"] = {
  early: true,
  flags: (init) =>
    init
      .addOption(
        new Option("--search <provider>", "who searches the web").choices(SEARCH_PROVIDERS),
      )
      .option("--search-base <url>", "the address of a SearXNG server"),
  ask: askSearch,
};

async function askSearch(interview: Interview, flags: Flags): Promise<void> {
  const { ask, draft } = interview;
  const written = draft.get("websearch.provider")?.toLowerCase();
  const hasTavily = draft.get("websearch.api_key") ?? draft.env().SEARCH_API_KEY;
  const usual = hasTavily ? "tavily" : "duckduckgo";
  const before = SEARCH_PROVIDERS.find((name) => name === written) ?? usual;
  const provider = flags.search ?? (await ask.one("Web search", SEARCH_PROVIDERS, before));
  if (provider !== before) {
    draft.retire("websearch.api_key", SEARCH_KEYS[before] ?? "WEBSEARCH_API_KEY");
    draft.set("websearch.api_base", undefined);
    draft.set("websearch.provider", provider);
  }

  const variable = SEARCH_KEYS[provider];
  if (variable) {
    const secret = { label: `The ${provider} key`, path: "websearch.api_key", variable };
    await askSecret(interview, { ...secret, implied: provider === "tavily" });
  }
  if (provider === "searxng" || flags.searchBase !== undefined) {
    const question = {
      message: "The search server's address",
      source: "--search-base",
      offered: draft.get("websearch.api_base"),
      faultIn: faultInAddress,
    };
    draft.set("websearch.api_base", await askText(ask, question, flags.searchBase));
  }
}
