// Sends a request to its provider, traced if a flag asks for that.

import type { Model } from "../../../src/core/model.ts";
import type { Options } from "../cli/arguments.ts";
import { stamping } from "../core/thinking.ts";
import type { Screen } from "../terminal/screen.ts";
import { anthropic } from "./anthropic.ts";
import { looseningSchemas } from "./grammar-schemas.ts";
import type { localWindows } from "./local-window.ts";
import { openai } from "./openai.ts";
import { practice } from "./practice.ts";
import { traced, tracedAsJson } from "./trace.ts";

export function anyProvider(
  flags: Pick<Options, "trace" | "traceJson">,
  screen: Screen,
  windows: ReturnType<typeof localWindows>,
  secrets: () => string[],
): Model {
  // Every other provider speaks one of OpenAI's two APIs.
  const providers: Record<string, Model> = { anthropic, practice };
  const provider: Model = (request, stream) =>
    (providers[request.llm.provider] ?? openai)(request, stream);
  const sending = flags.traceJson ? tracedAsJson(provider, screen, secrets) : provider;
  const tracing = flags.trace ? traced(sending, screen) : sending;
  return stamping(windows.fitting(looseningSchemas(tracing)));
}
