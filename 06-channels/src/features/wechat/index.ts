// Wechat. Its library is loaded only if there is a token for it.
import type * as z from "zod";
import { platformSettings } from "../../core/channel.ts";
import type { Feature } from "../../core/feature.ts";

export const wechatSettings = platformSettings.extend({});
export type WechatSettings = z.infer<typeof wechatSettings>;

export function wechat(
  config: { wechat?: WechatSettings },
  _options: { workspace: string; scan?: boolean; addOwner(identity: string): Promise<void> },
): Feature {
  return {
    channels: [
      {
        name: "wechat",
        settings: () => config.wechat,
        async open(services) {
          const { wechatChannel } = await import("./channel.ts");
          return wechatChannel(wechatSettings.parse(config.wechat), services);
        },
      },
    ],
  };
}
