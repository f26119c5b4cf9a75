// The Telegram channel. It uses long polling, so it needs no public address.
import { InputFile } from "grammy";
import { groupParts } from "../../base/channels/group-parts.ts";
import type { Channel, Line, Services } from "../../core/channel.ts";
import { pause, repeat } from "../../lib/clock.ts";
import { download } from "../../lib/download.ts";
import { imageType } from "../../lib/image.ts";
import { botApi, isRefusal, type Signal, throwTranslated } from "./api.ts";
import { keyboardOf, pressOf } from "./buttons.ts";
import { splitForTelegram } from "./html.ts";
import { readEdit, readMessage } from "./inbound.ts";
import type { TelegramSettings } from "./index.ts";
import { telegramLive } from "./live.ts";
import { keepMenus } from "./menu.ts";
import { editText, formatted, sendTo, topicOf } from "./send.ts";

const POLL_SECONDS = 30;
/** Telegram shows the typing indicator for five seconds. */
const TYPING_MS = 4000;

export function telegramChannel(settings: TelegramSettings, services: Services): Channel {
  const api = botApi(settings, POLL_SECONDS * 2);

  async function poll(line: Line): Promise<void> {
    const signal = line.signal as Signal;
    const me = await api.getMe(signal);
    await api.deleteWebhook({}, signal);
    const receive = await groupParts(services.state, line);
    using connected = new DisposableStack();
    const menus = connected.adopt(new AbortController(), (controller) => controller.abort());
    void keepMenus(api, line, services, menus.signal);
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

    edit: ({ chat }, ref, markdown) => editText(api, chat, Number(ref), markdown),
    live: telegramLive(api),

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
