// The HTTP and WebSocket API. To the server it is one more channel, which listens on a port.

import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import { type Platform, platformSettings } from "../../core/channel.ts";
import { API_PLATFORM } from "../../core/origins.ts";
import { COMMAND } from "../../lib/name.ts";
import { tokenCommand } from "./cli.ts";
import { counting } from "./counts.ts";
import { maskingDeltas } from "./deltas.ts";
import { liveEvents } from "./events.ts";
import { apiQuestions } from "./init.ts";
import { recording } from "./record/index.ts";
import { relay } from "./relay.ts";
import { apiSettings, type Settings, withEnvironment } from "./settings.ts";
import { apiToken } from "./token.ts";

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: { api: apiSettings.prefault({}) },
  variables: ["BRINE_API_HOST", "BRINE_API_PORT", "BRINE_API_TOKEN"],
  secrets({ options, env }) {
    const token = apiToken(options.workspace, env);
    return () => ({ token: token.peek() });
  },
  pickleBotNotes: ({ written }) => [
    `The API and /ws need the token from \`${COMMAND} token\`, and refuse other origins.`,
    !written.api && "The API is on with no api section, unless api.enabled is false.",
  ],
  cli: tokenCommand,
  init: apiQuestions,
  doctor: async ({ config, env }) => [(await import("./doctor.ts")).apiCheck(config.api, env)],
  start: (app) => (app.options.command === "server" ? api(app) : []),
});

function api(app: App<{ api: Settings }>): Feature[] {
  const { config, env, limits, storage, secretsOf, now } = app;
  const events = liveEvents(now);
  const publish = maskingDeltas(events.observe, secretsOf);
  const counts = counting();
  const records = recording(app);

  const platform: Platform = {
    name: API_PLATFORM,
    // A change to any of these reopens the channel. Fastify reads its size limit only as it starts.
    settings: () => ({
      ...platformSettings.parse({}),
      ...withEnvironment(config.api, env),
      request_bytes: limits.request_bytes,
    }),
    open: async (services) =>
      (await import("./channel.ts")).apiChannel(app, services, events, counts, records),
  };

  const channel: Feature = {
    stages: { output: "publish" },
    channels: [platform],
    output: storage.peers ? relay(storage.peers, events, counts) : events.output,
    operationEnded: counts.operationEnded,
    observe(event, session) {
      counts.observe(event);
      publish(event, session);
    },
  };
  return [channel, records.feature];
}
