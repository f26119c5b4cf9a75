import type { Channel, Services } from "../../core/channel.ts";
import type { DiscordSettings } from "./index.ts";

export function discordChannel(_settings: DiscordSettings, _services: Services): Channel {
  throw new Error("Unwritten.");
}
