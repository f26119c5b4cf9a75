// The client of Telegram's Bot API, and what its errors mean for the server: give up, wait or retry.
import { Api, GrammyError, HttpError } from "grammy";
import { FinalError, WaitError } from "../../core/channel.ts";
import { errorCode } from "../../lib/errors.ts";
import type { TelegramSettings } from "./index.ts";

/** grammy's types name the AbortSignal of an old polyfill. At run time it takes Node's. */
export type Signal = Parameters<Api["getMe"]>[0];

export function botApi({ bot_token, api_root }: TelegramSettings, timeoutSeconds: number): Api {
  const apiRoot = (api_root ?? "https://api.telegram.org").replace(/\/+$/, "");
  // grammy's own HTTP agent would bypass a proxy. With none, it uses Node's.
  return new Api(bot_token, { apiRoot, baseFetchConfig: { agent: undefined }, timeoutSeconds });
}

export function throwTranslated(error: unknown): never {
  if (error instanceof HttpError) {
    // Only the code is shown: the inner error's message has the URL, which contains the token.
    const cause = errorCode(error.error) ?? "no usable answer";
    const advice = "Check the network, and channels.telegram.api_root if it is set.";
    throw new Error(`Telegram cannot be reached (${cause}). ${advice}`);
  }
  if (!(error instanceof GrammyError)) throw error;

  const { error_code: code, description, parameters } = error;
  if (typeof code !== "number") {
    throw new Error("What answered is not Telegram's Bot API. Check channels.telegram.api_root.");
  }
  if (code === 401 || code === 404) {
    throw new FinalError(
      "Telegram refused the token. Get it from @BotFather, and set channels.telegram.bot_token." +
        (code === 404 ? " If api_root is set, check that too." : ""),
    );
  }
  if (code === 409) {
    throw new Error(
      "Another program is receiving this bot's messages. Stop it, or use another token.",
    );
  }
  const message = `Telegram answered ${code}: ${description}.`;
  if (code === 429) throw new WaitError(message, (parameters.retry_after ?? 5) * 1000);
  throw code < 500 ? new FinalError(message) : new Error(message);
}

/** Whether Telegram refused a request, for a reason that fits the pattern. */
export function isRefusal(error: unknown, reason: RegExp): boolean {
  if (!(error instanceof GrammyError)) return false;
  return error.error_code === 400 && reason.test(error.description.toLowerCase());
}

/** The new id of a group that has become a supergroup. */
export function movedTo(error: unknown): string | undefined {
  return error instanceof GrammyError ? error.parameters.migrate_to_chat_id?.toString() : undefined;
}
