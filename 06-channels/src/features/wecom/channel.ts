import type { Channel, Services } from "../../core/channel.ts";
import type { WecomSettings } from "./index.ts";

export function wecomChannel(_settings: WecomSettings, _services: Services): Channel {
  throw new Error("Unwritten.");
}
