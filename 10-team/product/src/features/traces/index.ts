// Exports a trace of each turn, by OpenTelemetry's protocol. Its libraries load only if a collector is set.

import { isDeepStrictEqual } from "node:util";
import type { Feature } from "../../../../src/core/feature.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import type { Env } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";
import { snapshotOf } from "../../lib/live.ts";
import { headerSecrets } from "./header-secrets.ts";
import { readSettings, type Settings, VARIABLES } from "./settings.ts";
import type { Tracer } from "./tracer.ts";

export default defineFeature({
  variables: VARIABLES,
  trustedVariables: VARIABLES,
  secrets:
    ({ env }) =>
    () =>
      headerSecrets(env),
  doctor: async ({ env }) => [(await import("./doctor.ts")).settingsCheck(env)],
  liveChecks: async ({ env }, live) => [(await import("./doctor.ts")).liveCheck(env, live)],
  start: (app) => (app.options.command === "sessions" ? [] : tracing(app)),
});

function tracing(app: App): Feature {
  let seen: Env | undefined;
  let settings: Settings | undefined;
  let tracer: Tracer | undefined;
  let changing: Promise<void> = Promise.resolve();
  /** Tracers that a reload has replaced, and that are sending their last spans. */
  let closing: Promise<unknown> = Promise.resolve();

  /** Applies the variables, if /reload has replaced them. */
  function follow(): Promise<void> {
    const env = snapshotOf(app.env);
    if (env !== seen) changing = changing.then(() => apply(env));
    seen = env;
    return changing;
  }

  async function apply(env: Env): Promise<void> {
    try {
      const wanted = readSettings(env);
      if (isDeepStrictEqual(wanted, settings)) return;
      turnOff();
      if (wanted) tracer = (await import("./tracer.ts")).openTracer(wanted, app);
      settings = wanted;
    } catch (error) {
      // The variables may be meant for another program, so the agent runs all the same.
      turnOff();
      app.warn(`Traces are off. ${describeError(error)}`);
    }
  }

  function turnOff(): void {
    closing = Promise.all([closing, tracer?.close()]);
    tracer = undefined;
    settings = undefined;
  }

  return {
    stages: { stop: "export" },
    started: follow,
    ready: follow,
    tick: follow,
    operationStarted: (operation) => tracer?.start(operation),
    operationEnded: (operation) => tracer?.end(operation),
    async stop() {
      await changing;
      turnOff();
      await closing;
    },
  };
}
