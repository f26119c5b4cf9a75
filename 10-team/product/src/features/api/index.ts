// The API is one more channel. It listens on a port, where the others call out to a platform.

import { join } from "node:path";
import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import { type Platform, platformSettings } from "../../core/channel.ts";
import { API_PLATFORM } from "../../core/origins.ts";
import type { Env } from "../../lib/env.ts";
import { tokenCommand } from "./cli.ts";
import { maskingDeltas } from "./deltas.ts";
import { liveEvents } from "./events.ts";
import { apiQuestions } from "./init.ts";
import { counting } from "./metrics.ts";
import type {} from "./relay.ts";
import { relay } from "./relay.ts";
import { apiToken } from "./token.ts";

const port = z.int().min(0).max(65_535);
const section = z.object({
  enabled: z.boolean().default(true),
  host: z.string().default("127.0.0.1"),
  port: port.default(8000),
  /** For a proxy that changes the Host header. */
  allowed_origins: z.array(z.url({ protocol: /^https?$/ })).default([]),
});
const apiSettings = { api: section.prefault({}) };
export type Settings = z.infer<typeof section>;

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: apiSettings,
  variables: ["BRINE_API_HOST", "BRINE_API_PORT", "BRINE_API_TOKEN"],
  secrets({ options, env }) {
    const token = apiToken(options.workspace, env);
    return () => ({ token: token.peek() });
  },
  cli: tokenCommand,
  init: apiQuestions,
  doctor: async ({ config, env }) => [
    (await import("./doctor.ts")).apiCheck(() => withEnvironment(config.api, env)),
  ],
  start: (app) => (app.options.command === "server" ? api(app) : []),
});

function api(app: App<{ api: Settings }>): Feature {
  const { config, env, storage, secretsOf, now } = app;
  const events = liveEvents(now);
  const publish = maskingDeltas(events.observe, secretsOf);
  const counts = counting();
  const settings = () => withEnvironment(config.api, env);

  const platform: Platform = {
    name: API_PLATFORM,
    settings: () => ({ ...platformSettings.parse({}), ...settings() }),
    async open(services) {
      const { openApi } = await import("./open.ts");
      return openApi(app, { settings: settings(), events, counts }, services);
    },
  };

  return {
    stages: { output: "publish" },
    channels: [platform],
    output: storage.peers ? relay(storage.peers, events, counts) : events.output,
    observe(event, session) {
      counts.observe(event);
      publish(event, session);
    },
  };
}

/** The environment wins, since a container has to listen differently from the machine around it. */
function withEnvironment(settings: Settings, { BRINE_API_HOST, BRINE_API_PORT }: Env): Settings {
  const host = BRINE_API_HOST || settings.host;
  if (BRINE_API_PORT?.toLowerCase() === "off") return { ...settings, enabled: false };
  const chosen = port.safeParse(BRINE_API_PORT ? Number(BRINE_API_PORT) : settings.port).data;
  if (chosen === undefined) throw new Error("BRINE_API_PORT must be from 0 to 65535, or off.");
  return { ...settings, host, port: chosen };
}
