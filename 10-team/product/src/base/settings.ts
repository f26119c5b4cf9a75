// The schema of config.user.yaml: the base's sections, and those of each feature.

import * as z from "zod";
import { coreSettings } from "../config/config.ts";
import { themeSettings } from "../terminal/theme.ts";
import type { ChannelDefinition } from "./channels/define.ts";
import { channelsIn } from "./channels/define.ts";
import { channelsSettings } from "./channels/settings.ts";
import { compactionSettings } from "./compaction/index.ts";
import type { Definition } from "./definition.ts";
import { modelSettings } from "./models/index.ts";
import { packageSettings } from "./packages/settings.ts";
import { permissionSettings } from "./permissions/index.ts";
import { retrySettings } from "./resilience/index.ts";
import { routingSettings } from "./routing/index.ts";
import { usageSettings } from "./usage/index.ts";

function baseSettings(channels: ChannelDefinition[]) {
  return z.object({
    ...coreSettings,
    ...modelSettings,
    ...themeSettings,
    ...compactionSettings,
    ...retrySettings,
    ...usageSettings,
    ...routingSettings,
    ...channelsSettings(channels),
    ...permissionSettings,
    ...packageSettings,
    /** pickle-bot's. Nothing reads it, as `doctor` says. */
    event_path: z.string().optional(),
  });
}

export type Config = z.infer<ReturnType<typeof baseSettings>>;

export function settingsOf(definitions: Definition[]): ReturnType<typeof baseSettings> {
  const base = baseSettings(channelsIn(definitions));
  const more = definitions.map(({ settings }) => settings);
  return z.object(Object.assign({ ...base.shape }, ...more) as typeof base.shape);
}
