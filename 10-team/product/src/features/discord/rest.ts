// How Discord's HTTP API is called, and what its errors mean: give up, wait or retry.
import type { RESTOptions, RequestData, RouteLike } from "discord.js";
import { DiscordAPIError, HTTPError, RateLimitError, REST } from "discord.js";
import { FinalError, WaitError } from "../../core/channel.ts";
import { errorCode } from "../../lib/errors.ts";
import type { DiscordSettings } from "./index.ts";

/** Long enough for an upload. */
const TIMEOUT_MS = 60_000;

export const WRONG_TOKEN =
  "Discord refused the token. Reset it on the Bot page of the Developer Portal, and set " +
  "channels.discord.bot_token.";

const ADVICE: Record<string, string> = {
  10003: "The channel is gone, or its id is wrong.",
  40005: "Send a smaller file.",
  50001: "Give the bot View Channel there.",
  50007: "That person has blocked the bot, or takes no direct messages.",
  50013: "Give the bot Send Messages, Send Messages in Threads and Attach Files there.",
};

/** discord.js must not retry or wait out a rate limit. The server does both, blocking no other chat. */
export function restOptions({ api_root }: DiscordSettings, until?: AbortSignal) {
  async function makeRequest(url: string, request: object) {
    // The library's own timeout ends with the headers, and a body can stall too.
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    const signal = AbortSignal.any(until ? [until, timeout] : [timeout]);
    return await fetch(url, { ...request, signal }).catch((error) => {
      // Only the code is shown: an error about a header would quote the token.
      const cause = errorCode(error.cause) ?? "no usable answer";
      throw new Error(`Discord cannot be reached (${cause}). Check the network, and any api_root.`);
    });
  }

  return {
    api: (api_root ?? "https://discord.com/api").replace(/\/+$/, ""),
    retries: 0,
    rejectOnRateLimit: () => true,
    makeRequest: makeRequest as RESTOptions["makeRequest"],
  };
}

export function tokenOf({ bot_token }: DiscordSettings): string {
  return bot_token.trim().replace(/^Bot\s+/i, "");
}

type Method = "get" | "post" | "patch" | "delete";

/** Returns a function that makes one request, and throws a translated error. */
export function restClient(settings: DiscordSettings) {
  const rest = new REST(restOptions(settings));
  return async (method: Method, route: RouteLike, request?: RequestData) => {
    // discord.js forgets its token after a 401, and would then report that none was set.
    rest.setToken(tokenOf(settings));
    return await rest[method](route, request).catch((error) =>
      Promise.reject(translateError(error)),
    );
  };
}

export function translateError(error: unknown): unknown {
  if (error instanceof RateLimitError) {
    const wait = Math.max(error.retryAfter, error.timeToReset, 100);
    return new WaitError("Discord's rate limit was reached.", Math.ceil(wait));
  }
  if (!(error instanceof DiscordAPIError || error instanceof HTTPError)) return error;
  if (error.status === 401) return new FinalError(WRONG_TOKEN);

  const code = errorCode(error) ?? "";
  const message = `Discord answered ${error.status}: ${error.message}. ${ADVICE[code] ?? ""}`;
  // An error without a Discord error code comes from a proxy, and may be temporary.
  const final = Number(code) > 0 || error.status === 413;
  return final ? new FinalError(message.trim()) : new Error(message.trim());
}

/** Whether the bot can no longer see the channel that it asked about. */
export function isInaccessible(error: unknown): boolean {
  return error instanceof DiscordAPIError && [10003, 50001, 50013].includes(Number(error.code));
}
