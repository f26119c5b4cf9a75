// Telegram's live message: a silent message that is edited, and then deleted. Telegram also has
// drafts, but only in direct chats, and a bot cannot take a draft down.

import type { Api } from "grammy";
import type { LiveMessages } from "../../core/channel.ts";
import { isRefusal, throwTranslated } from "./api.ts";
import { editText, formatted, sendTo } from "./send.ts";

/** Telegram allows about one message a second in a chat, and 20 a minute in a group. */
const GAP_MS = { direct: 2000, group: 6000 };

/** Each bot numbers its messages anew, so a `ref` names the bot too. */
export function telegramLive(api: Api): LiveMessages {
  const [bot] = api.token.split(":");

  return {
    maxLength: 3500,
    gapMs: (group) => (group ? GAP_MS.group : GAP_MS.direct),

    open: (from, markdown) =>
      sendTo(from, async (chat, topic) => {
        const sent = await formatted(markdown, (text, format) =>
          api.sendMessage(chat, text, { ...topic, ...format, disable_notification: true }),
        );
        return [bot, chat, sent.message_id].join("/");
      }),

    async update(ref, markdown) {
      const [, chat = "", id] = ref.split("/");
      await editText(api, chat, Number(id), markdown);
    },

    async remove(ref) {
      const [sender, chat = "", id] = ref.split("/");
      if (sender !== bot) return;
      await api.deleteMessage(chat, Number(id)).catch(async (error) => {
        // After 48 hours a message can still be edited, but not deleted.
        if (isRefusal(error, /can't be deleted/)) await editText(api, chat, Number(id), "(Ended.)");
        else if (!isRefusal(error, /not found/)) throwTranslated(error);
      });
    },
  };
}
