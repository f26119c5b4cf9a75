// The WeChat channel. It has direct chats only, so a chat's id is that of its user.
import type { App } from "../../base/app.ts";
import type { Channel, Services } from "../../core/channel.ts";
import { splitMarkdown } from "../../lib/split-markdown.ts";
import { ilink } from "./api.ts";
import { type Bot, wechatBot } from "./bot.ts";
import { wechatText } from "./format.ts";
import type { WechatSettings } from "./index.ts";
import { logIn } from "./login.ts";
import { cdn } from "./media.ts";
import { poll } from "./poll.ts";

const MAX_CHARACTERS = 4000;
const NOTIFY_STOP_MS = 2000;

const sizeOf = (part: string) => Math.max(part.length, wechatText(part).length);

export function wechatChannel(settings: WechatSettings, services: Services, app: App): Channel {
  const files = cdn(settings.cdn_root);
  let bot: Bot | undefined;

  function loggedIn(): Bot {
    if (bot) return bot;
    throw new Error("WeChat is not logged in. Run the server with --scan.");
  }

  return {
    async listen(line) {
      if (!bot) {
        const login = await logIn(settings, services, app, line.signal);
        const api = ilink(settings.api_root ?? login.root, settings.channel_version, login.token);
        bot = wechatBot(api, login.bot, services);
      }
      await poll(bot, line).catch((error) => {
        if (!line.signal.aborted) throw error;
      });
      await bot.api
        .notify("msg/notifystop", { body: {}, timeoutMs: NOTIFY_STOP_MS })
        .catch(() => {});
    },

    split: (markdown) => splitMarkdown(markdown, MAX_CHARACTERS, sizeOf),

    async send({ chat }, markdown, id) {
      const text = wechatText(markdown);
      await loggedIn().send(chat, { type: 1, text_item: { text } }, id, text);
    },

    async sendFile({ chat }, file, id) {
      const { api, send } = loggedIn();
      await send(chat, await files.upload(api, chat, file), id, `[A file: ${file.name}]`);
    },

    download: files.download,

    attend({ chat }, until) {
      bot?.showTyping(chat, until).catch(() => {});
    },
  };
}
