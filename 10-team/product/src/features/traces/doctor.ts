// For `doctor`: whether the variables can be used, and with --live, whether the collector takes a request.

import type { Check, Live, Say } from "../../cli/doctor/checks.ts";
import type { Env } from "../../lib/env.ts";
import { rootCause } from "../../lib/errors.ts";
import { collectorName, readSettings } from "./settings.ts";

const CHECK = { name: "traces", fix: "Check the OTEL_ variables, in .env and the environment." };

export function settingsCheck(env: Env): Check {
  function run(say: Say): void {
    const settings = readSettings(env);
    if (!settings) return;
    const content = settings.withContent ? "with" : "without";
    say.ok(`To ${collectorName(settings)}, as ${settings.service}, ${content} message text`);
    if (new URL(settings.url).port === "4317") {
      say.warning("Port 4317 is usually for gRPC, which is not supported.", "Use port 4318.");
    }
  }
  return { ...CHECK, run };
}

export function liveCheck(env: Env, { signal }: Live): Check {
  async function run(say: Say): Promise<void> {
    const settings = readSettings(env);
    if (!settings) return;
    const { post } = await import("./post.ts");
    const timeout = AbortSignal.timeout(settings.timeoutMs);
    try {
      await post(settings, [], AbortSignal.any([signal, timeout]));
      say.ok(`${collectorName(settings)} took an empty batch`);
    } catch (error) {
      const why = timeout.aborted ? "It did not answer in time." : rootCause(error);
      say.fault(`Traces do not reach ${collectorName(settings)}. ${why}`);
    }
  }
  return { ...CHECK, run };
}
