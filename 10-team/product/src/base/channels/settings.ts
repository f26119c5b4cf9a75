// The `channels` section of the config, which has a subsection for each platform.

import * as z from "zod";
import type { PlatformSettings } from "../../core/channel.ts";
import type { Site } from "../definition.ts";
import { channelSettings, deliverySource } from "../routing/home.ts";
import type { ChannelDefinition } from "./define.ts";
import { channelsIn, requiredKeys } from "./define.ts";

/** A platform that is turned off may leave out its required keys, such as its token. */
export function channelsSettings(platforms: ChannelDefinition[]) {
  const sections = platforms.map((platform) => {
    const mask: object = Object.fromEntries(
      requiredKeys(platform).map((key) => [key, true] as const),
    );
    return [platform.name, platform.settings.partial(mask).optional()];
  });
  const shape: typeof channelSettings.shape = {
    ...channelSettings.shape,
    ...Object.fromEntries(sections),
  };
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
    // Early versions of pickle-bot have another name for it.
    channels: channels.prefault({}).meta({ formerly: "messagebus" }),
    default_delivery_source: deliverySource,
  };
}

/** A platform's settings as they are now, or undefined if it is not set up. */
export function platformSettingsOf(site: Site, name: string): PlatformSettings | undefined {
  const platform = channelsIn(site.options.definitions).find((each) => each.name === name);
  if (!platform) return undefined;
  const section: PlatformSettings | undefined = Object(site.config.channels)[name];
  return platform.resolve ? platform.resolve(section, site) : section;
}
