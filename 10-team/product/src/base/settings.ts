// The schema of config.user.yaml: the base's sections, and those of each feature.

import * as z from "zod";
import type { Options } from "../cli/arguments.ts";
import { coreSettings } from "../config/config.ts";
import { configWithFlags } from "../config/flags.ts";
import { CONFIG_LIMITS } from "../config/limit-settings.ts";
import { overlaid } from "../lib/overlay.ts";
import type { Reading } from "../lib/settings.ts";
import { themeSettings } from "../terminal/theme.ts";
import { channelsIn } from "./channels/define.ts";
import { channelsSettings } from "./channels/settings.ts";
import { compactionSettings } from "./compaction/index.ts";
import type { Definition } from "./definition.ts";
import { modelSettings } from "./models/index.ts";
import { packageSettings } from "./packages/settings.ts";
import { permissionSettings } from "./permissions/index.ts";
import { retrySettings } from "./resilience/index.ts";
import { routingSettings } from "./routing/index.ts";
import { storageSections } from "./store/storage.ts";
import { timeSettings } from "./time/zones.ts";
import { usageSettings } from "./usage/budget.ts";

function baseSettings(definitions: Definition[]) {
  return z.object({
    ...coreSettings,
    ...timeSettings,
    ...modelSettings,
    ...themeSettings,
    ...compactionSettings,
    ...retrySettings,
    ...usageSettings,
    ...routingSettings,
    ...channelsSettings(channelsIn(definitions)),
    ...permissionSettings(definitions),
    ...packageSettings,
    /** pickle-bot's. Nothing reads it, as `doctor` says. */
    event_path: z.string().optional(),
  });
}

export type Config = z.infer<ReturnType<typeof baseSettings>>;

const built = new WeakMap<Definition[], ReturnType<typeof baseSettings>>();

export function settingsOf(definitions: Definition[]): ReturnType<typeof baseSettings> {
  const schema = built.get(definitions) ?? allSettings(definitions);
  built.set(definitions, schema);
  return schema;
}

function allSettings(definitions: Definition[]) {
  const base = baseSettings(definitions);
  const more = [storageSections(definitions), ...definitions.map(({ settings }) => settings)];
  return z.object(Object.assign({ ...base.shape }, ...more) as typeof base.shape);
}

/** The schema for one run. `given` and the flags are laid over what the file holds. */
export function settingsFor(options: Options, given: object | undefined, warn: Reading["warn"]) {
  const reading = { warn, limitKeys: CONFIG_LIMITS };
  return overlaid(settingsOf(options.definitions), configWithFlags(given, options), reading);
}
