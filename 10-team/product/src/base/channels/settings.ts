// The `channels` section of the config, which has a subsection for each platform.

import * as z from "zod";
import type { PlatformSettings } from "../../core/channel.ts";
import type { Site } from "../definition.ts";
import { type ChannelDefinition, channelsIn, requiredKeys } from "./define.ts";

export const SOURCE = /^platform-([a-z]+):(.+)$/;

const deliverySource = z
  .string()
  .regex(SOURCE, "must be a source: platform-<name>:<user>:<chat>")
  .optional();

/** The keys under `channels` that belong to no one platform. */
const commonKeys = {
  enabled: z.boolean().default(true),
  /** Whether a long turn shows a live message. */
  progress: z.boolean().default(true),
  default_platform: z.string().optional(),
  default_chat_id: z.string().optional(),
  default_delivery_source: deliverySource,
};

/** A platform that is turned off may leave out its required keys, such as its token. */
export function channelsSettings(platforms: ChannelDefinition[]) {
  const sections = platforms.map((platform) => {
    const required: object = Object.fromEntries(requiredKeys(platform).map((key) => [key, true]));
    return [platform.name, platform.settings.partial(required).optional()];
  });
  const shape: typeof commonKeys = { ...commonKeys, ...Object.fromEntries(sections) };
  const channels = z.object(shape).superRefine((all, context) => {
    for (const platform of all.enabled ? platforms : []) {
      const section = Object(all)[platform.name];
      for (const key of section?.enabled ? requiredKeys(platform) : []) {
        if ((section[key] ?? "") !== "") continue;
        const message = "is missing and must be added";
        context.addIssue({ code: "custom", path: [platform.name, key], message });
      }
    }
  });
  return {
    // Early versions of pickle-bot call this section `messagebus`.
    channels: channels.prefault({}).meta({ formerly: "messagebus" }),
    default_delivery_source: deliverySource,
  };
}

/** A platform's current settings, or undefined if the platform is not configured. */
export function platformSettingsOf(site: Site, name?: string): PlatformSettings | undefined {
  const platform = channelsIn(site.options.definitions).find((each) => each.name === name);
  if (!platform) return undefined;
  const section: PlatformSettings | undefined = Object(site.config.channels)[platform.name];
  return platform.resolve ? platform.resolve(section, site) : section;
}
