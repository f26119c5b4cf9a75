// For `doctor`: whether the search provider has what it needs.

import type { Check, Say } from "../../cli/doctor/checks.ts";
import type { Env } from "../../lib/env.ts";
import { COMMAND } from "../../lib/name.ts";
import { chosenProvider, type SearchSettings } from "./settings.ts";

export function searchCheck(settings: SearchSettings, env: Env): Check {
  function run(say: Say): void {
    const { name, key } = chosenProvider(settings, env);
    const [need, value] = name === "searxng" ? ["api_base", settings.api_base] : ["api_key", key];
    if (value || name === "duckduckgo") say.ok(name);
    else say.warning(`${name} has no websearch.${need}, so DuckDuckGo is asked instead.`);
  }

  return { name: "search", fix: `Run \`${COMMAND} init\`, or check websearch in the config.`, run };
}
