import type { Channel, Services } from "../../core/channel.ts";
import type { WechatSettings } from "./index.ts";

export function wechatChannel(_settings: WechatSettings, _services: Services): Channel {
  throw new Error("Unwritten.");
}
