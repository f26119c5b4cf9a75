// The `api` section of the config, and the variables that override it.
import * as z from "zod";
import type { Env } from "../../lib/env.ts";

const port = z.int().min(0).max(65_535);

export const apiSettings = z.object({
  enabled: z.boolean().default(true),
  host: z.string().default("127.0.0.1"),
  port: port.default(8000),
  /** For a proxy that changes the Host header. */
  allowed_origins: z.array(z.url({ protocol: /^https?$/ })).default([]),
});
export type Settings = z.infer<typeof apiSettings>;

/** The environment wins, so that a container can listen on another address with the same config. */
export function withEnvironment(settings: Settings, env: Env): Settings {
  const { BRINE_API_HOST, BRINE_API_PORT } = env;
  if (BRINE_API_PORT?.toLowerCase() === "off") return { ...settings, enabled: false };
  const chosen = port.safeParse(BRINE_API_PORT ? Number(BRINE_API_PORT) : settings.port).data;
  if (chosen === undefined) throw new Error("BRINE_API_PORT must be from 0 to 65535, or off.");
  return { ...settings, host: BRINE_API_HOST || settings.host, port: chosen };
}
