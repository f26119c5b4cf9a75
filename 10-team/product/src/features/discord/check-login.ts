// Tries the bot's token over HTTP. It opens no gateway connection, and so receives no messages.
import { ApplicationFlags, Routes } from "discord.js";
import * as z from "zod";
import type { Say } from "../../cli/doctor/checks.ts";
import type { DiscordSettings } from "./index.ts";
import { restClient } from "./rest.ts";

const READS_MESSAGES =
  ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;

const application = z.object({
  name: z.string(),
  bot: z.object({ username: z.string() }).optional(),
  flags: z.number().optional(),
});

export async function checkLogin(settings: DiscordSettings, say: Say): Promise<void> {
  const answer = await restClient(settings)("get", Routes.currentApplication());
  const { data } = application.safeParse(answer);
  if (!data) throw new Error("What answered is not Discord's API. Check any api_root.");

  const account = `@${data.bot?.username ?? data.name}`;
  if (data.flags === undefined || data.flags & READS_MESSAGES) {
    return say.ok(`Logged in as ${account}`);
  }
  say.fault(
    `The token of ${account} works, but Discord does not let this bot read messages.`,
    "Switch on Message Content Intent on the Bot page of the Developer Portal.",
  );
}
