// For `doctor`: whether `memory.embeddings` has what it needs, and with --live, whether it answers.

import type { Check, Live, Say } from "../../../cli/doctor/checks.ts";
import type { Env } from "../../../lib/env.ts";
import { count } from "../../../lib/text.ts";
import type { EmbeddingSettings } from "../settings.ts";
import { keyOf, requestVectors } from "./client.ts";
import { PATIENCE_MS, PROBE } from "./endpoint.ts";

const ABOUT = { name: "embeddings", fix: "Check memory.embeddings in the config." };

export function settingsCheck(settings: EmbeddingSettings, env: Env): Check {
  function run(say: Say): void {
    const { host } = new URL(settings.api_base);
    if (host === "api.openai.com" && !keyOf(settings, env)) {
      say.warning(`${host} needs a key.`, "Set memory.embeddings.api_key, or OPENAI_API_KEY.");
    } else {
      say.ok(`${settings.model} at ${host}. It was not called: --live does that.`);
    }
  }
  return { ...ABOUT, run };
}

export function liveCheck(
  settings: EmbeddingSettings,
  env: Env,
  { signal, consents }: Live,
): Check {
  async function run(say: Say): Promise<void> {
    if (!(await consents(`Have ${new URL(settings.api_base).host} embed two words?`, true))) {
      return say.note("Embeddings were not tried.");
    }
    // The first call may have to load the model.
    await requestVectors(settings, env, [PROBE], signal);
    const started = performance.now();
    const { vectors } = await requestVectors(settings, env, [PROBE], signal);
    const took = Math.round(performance.now() - started);
    const result = `${settings.model} gave ${count(vectors[0]?.length ?? 0, "dimension")} in ${took} ms`;
    if (took <= PATIENCE_MS) say.ok(result);
    else say.warning(`${result}, but recall waits only ${PATIENCE_MS} ms.`, "Use a faster model.");
  }
  return { ...ABOUT, run };
}
