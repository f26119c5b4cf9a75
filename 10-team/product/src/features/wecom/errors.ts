// Translates WeCom's errors into what the server should do: give up, wait or retry.
import * as z from "zod";
import { FinalError, WaitError } from "../../core/channel.ts";
import { rootCause } from "../../lib/errors.ts";
import { excerpt } from "../../lib/text.ts";

export const WHERE_TO_SET =
  "Set channels.wecom.bot_id and bot_secret, or WECOM_BOT_ID and WECOM_BOT_SECRET.";
export const NOT_SUBSCRIBED = 846609;
const WRONG_SECRET = 853000;
const TOO_OFTEN = 45009;
const BUSY = -1;

const frame = z.object({ errcode: z.number(), errmsg: z.string().catch("") });

/** The SDK rejects with WeCom's reply frame, or else with an Error that quotes the code. */
export function codeOf(error: unknown): number | undefined {
  if (!(error instanceof Error)) return frame.safeParse(error).data?.errcode;
  const [, code] = /(?:\(code: |"errcode":)(-?\d+)/.exec(error.message) ?? [];
  return code ? Number(code) : undefined;
}

/** WeCom refused the request itself, so a retry of the same request would fail too. */
export class Refusal extends Error {}

export function translateError(error: unknown): Error {
  const code = codeOf(error);
  if (code === WRONG_SECRET) {
    return new FinalError(`WeCom refused the bot's id or secret. ${WHERE_TO_SET}`);
  }
  if (code === TOO_OFTEN) return new WaitError("WeCom's rate limit has been reached.", 60_000);
  const reason = excerpt(frame.safeParse(error).data?.errmsg ?? rootCause(error), 200);
  if (code === undefined) {
    return new Error(`WeCom cannot be reached (${reason}). Check the network, and any api_root.`);
  }
  const message = `WeCom answered ${code} (${reason}).`;
  return code === BUSY || code === NOT_SUBSCRIBED ? new Error(message) : new Refusal(message);
}
