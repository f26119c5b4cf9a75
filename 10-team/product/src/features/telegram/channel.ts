// The Telegram channel. It uses long polling, so it needs no public address.
import { type Api, InputFile } from "grammy";
import type { Place } from "../../../../src/core/sender.ts";
import { groupParts } from "../../base/channels/group-parts.ts";
import type { Channel, Line, Services } from "../../core/channel.ts";
import { pause, repeat } from "../../lib/clock.ts";
import { download } from "../../lib/download.ts";
import { imageType } from "../../lib/image.ts";
import { botApi, isRefusal, movedTo, throwTranslated } from "./api.ts";
import { keyboardOf, pressOf } from "./buttons.ts";
import { splitForTelegram, telegramHtml } from "./html.ts";
import { readEdit, readMessage } from "./inbound.ts";
import type { TelegramSettings } from "./index.ts";
import { withoutMentions } from "./inline.ts";

const POLL_SECONDS = 30;
/** Telegram shows the typing indicator for five seconds. */
const TYPING_MS = 4000;
/** For a preview, Telegram would fetch any URL that the model was tricked into writing. */
const PLAIN = { link_preview_options: { is_disabled: true } };

/** grammy's types name the AbortSignal of an old polyfill. At run time it takes Node's. */
type Signal = Parameters<Api["getMe"]>[0];

export function telegramChannel(settings: TelegramSettings, services: Services): Channel {
  const api = botApi(settings, POLL_SECONDS * 2);

  async function poll(line: Line): Promise<void> {
    const signal = line.signal as Signal;
    const me = await api.getMe(signal);
    await api.deleteWebhook({}, signal);
    const receive = await groupParts(services.state, line);
    // The first poll does not wait, to find out at once if another program polls this bot.
    for (let offset = 0, timeout = 0; ; timeout = POLL_SECONDS) {
      const updates = await api.getUpdates(
        { offset, timeout, allowed_updates: ["message", "edited_message", "callback_query"] },
        signal,
      );
      line.connected(`@${me.username}`);
      for (const { update_id, message, edited_message: edit, callback_query: press } of updates) {
        const candidate = message ? readMessage(message, me) : edit && readEdit(edit, me);
        if (candidate) await receive(candidate);
        const pressed = press && pressOf(press, me);
        if (pressed) await line.receive(pressed);
        // This only stops the button's spinner, and Telegram refuses it for an old press.
        if (press) void api.answerCallbackQuery(press.id, {}, signal).catch(() => {});
        // Polling with a later offset acknowledges the update. Until then, Telegram resends it.
        offset = update_id + 1;
      }
      if (timeout > 0 && updates.length === 0) await pause(services, 100, line.signal);
    }
  }

  /** Follows a group that has become a supergroup, and sends to General if the topic is deleted. */
  async function sendTo<Sent>(to: Place, send: (chat: string, where: Topic) => Promise<Sent>) {
    return await send(to.chat, topicOf(to))
      .catch((error) => {
        const chat = movedTo(error);
        if (chat || isRefusal(error, /thread not found/)) return send(chat ?? to.chat, {});
        throw error;
      })
      .catch(throwTranslated);
  }

  return {
    listen: (line) => poll(line).catch(throwTranslated),
    split: splitForTelegram,

    send: (to, markdown, _id, buttons) =>
      sendTo(to, async (chat, topic) => {
        const where = { ...topic, reply_markup: keyboardOf(buttons) };
        const sent = await formatted(markdown, (text, format) =>
          api.sendMessage(chat, text, { ...where, ...format }),
        );
        return String(sent.message_id);
      }),

    // An edit without `reply_markup` removes the buttons.
    async edit({ chat }, ref, markdown) {
      await formatted(markdown, (text, format) =>
        api.editMessageText(chat, Number(ref), text, format),
      ).catch((error) => isRefusal(error, /not modified/) || throwTranslated(error));
    },

    async sendFile(to, { name, bytes }) {
      await sendTo<unknown>(to, async (chat, topic) => {
        const asDocument = () => api.sendDocument(chat, new InputFile(bytes, name), topic);
        if (!/png|jpeg/.test(imageType(bytes) ?? "")) return await asDocument();
        return await api.sendPhoto(chat, new InputFile(bytes, name), topic).catch((error) => {
          if (!isRefusal(error, /photo|image|too big/)) throw error;
          return asDocument();
        });
      });
    },

    async download({ ref }, maxBytes, signal) {
      const { file_path } = await api.getFile(ref, signal as Signal).catch(throwTranslated);
      const url = `${api.options?.apiRoot}/file/bot${settings.bot_token}/${file_path}`;
      return await download(url, maxBytes, signal);
    },

    attend(to, until) {
      const typing = () => api.sendChatAction(to.chat, "typing", topicOf(to)).catch(() => {});
      void repeat(services, TYPING_MS, until, typing);
    },
  };
}

/** Writes the Markdown as HTML, or as plain text if Telegram refuses the HTML. */
async function formatted<Sent>(
  markdown: string,
  write: (text: string, format: typeof PLAIN & { parse_mode?: "HTML" }) => Promise<Sent>,
): Promise<Sent> {
  return await write(telegramHtml(markdown), { ...PLAIN, parse_mode: "HTML" }).catch((error) => {
    if (!isRefusal(error, /entit|too long|empty|url/)) throw error;
    return write(withoutMentions(markdown), PLAIN);
  });
}

type Topic = { message_thread_id?: number };

function topicOf({ thread }: Place): Topic {
  return thread ? { message_thread_id: Number(thread) } : {};
}
