// How a text is sent or edited on Telegram: where it goes, and in which format.

import type { Api } from "grammy";
import type { Place } from "../../../../src/core/sender.ts";
import { isRefusal, movedTo, throwTranslated } from "./api.ts";
import { telegramHtml } from "./html.ts";
import { withoutMentions } from "./inline.ts";

/** For a preview, Telegram would fetch any URL that the model was tricked into writing. */
const PLAIN = { link_preview_options: { is_disabled: true } };

type Topic = { message_thread_id?: number };

export function topicOf({ thread }: Place): Topic {
  return thread ? { message_thread_id: Number(thread) } : {};
}

/** Follows a group that has become a supergroup, and sends to General if the topic is deleted. */
export async function sendTo<Sent>(to: Place, send: (chat: string, where: Topic) => Promise<Sent>) {
  return await send(to.chat, topicOf(to))
    .catch((error) => {
      const chat = movedTo(error);
      if (chat || isRefusal(error, /thread not found/)) return send(chat ?? to.chat, {});
      throw error;
    })
    .catch(throwTranslated);
}

/** Writes the Markdown as HTML, or as plain text if Telegram refuses the HTML. */
export async function formatted<Sent>(
  markdown: string,
  write: (text: string, format: typeof PLAIN & { parse_mode?: "HTML" }) => Promise<Sent>,
): Promise<Sent> {
  return await write(telegramHtml(markdown), { ...PLAIN, parse_mode: "HTML" }).catch((error) => {
    if (!isRefusal(error, /entit|too long|empty|url/)) throw error;
    return write(withoutMentions(markdown), PLAIN);
  });
}

/** An edit without `reply_markup` removes the buttons. */
export async function editText(api: Api, chat: string, id: number, markdown: string) {
  await formatted(markdown, (text, format) => api.editMessageText(chat, id, text, format)).catch(
    (error) => isRefusal(error, /not modified/) || throwTranslated(error),
  );
}
