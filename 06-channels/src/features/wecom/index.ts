// Wecom. Its library is loaded only if there is a token for it.
import * as z from "zod";
import { platformSettings } from "../../core/channel.ts";
import type { Feature } from "../../core/feature.ts";
import type { Env } from "../../lib/env.ts";

export const wecomSettings = platformSettings.extend({
  bot_id: z.string().optional(),
  bot_secret: z.string().optional(),
});
export type WecomSettings = z.infer<typeof wecomSettings>;

export function wecom(config: { wecom?: WecomSettings }, _env: Env): Feature {
  return {
    channels: [
      {
        name: "wecom",
        settings: () => config.wecom,
        async open(services) {
          const { wecomChannel } = await import("./channel.ts");
          return wecomChannel(wecomSettings.parse(config.wecom), services);
        },
      },
    ],
  };
}
