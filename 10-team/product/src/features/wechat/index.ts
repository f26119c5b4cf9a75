// WeChat, through its iLink bot API. The bot logs in by QR code, so the config has no token.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { Option } from "commander";
import * as z from "zod";
import { defineChannel } from "../../base/channels/define.ts";
import { subcommandOf } from "../../cli/arguments.ts";
import { platformSettings } from "../../core/channel.ts";
import { COMMAND } from "../../lib/name.ts";
import { credentialsFile, savedLogin } from "./credentials.ts";

const wechatSettings = platformSettings.extend({
  cdn_root: z.url({ protocol: /^https?$/ }).optional(),
  channel_version: z
    .string()
    .regex(/^\d{1,3}\.\d{1,3}\.\d{1,3}(\/\S+)?$/, "must be a version, such as 2.4.9")
    .default("2.4.9"),
});
export type WechatSettings = z.infer<typeof wechatSettings>;

declare module "../../cli/arguments.ts" {
  interface Options {
    /** Cleared after the scan, so that reopening the channel does not ask for another. */
    scan?: boolean;
  }
}

export default defineChannel(
  {
    name: "wechat",
    settings: wechatSettings,
    chatIdIsUserId: true,
    next: ["server --scan", "log in to WeChat"],
    open: async (settings, services, app) =>
      (await import("./channel.ts")).wechatChannel(settings, services, app),

    resolve(section, { options }) {
      if (section || !(options.scan || existsSync(credentialsFile(options.workspace))))
        return section;
      return wechatSettings.parse({});
    },

    check(_settings, say, { options }) {
      if (savedLogin(options.workspace)) return;
      say.fault("wechat has no login.", `Run \`${COMMAND} server --scan\`.`);
    },

    checkLogin: async (settings, say, context) =>
      (await import("./check-login.ts")).checkLogin(settings, say, context),
  },
  {
    defaults: join(import.meta.dirname, "default_workspace"),
    secrets: (site) => () => savedLogin(site.options.workspace),
    oneTimeFlags: ["scan"],
    cli(program) {
      const scan = new Option("--scan", "log in to WeChat with a QR code");
      subcommandOf(program, "server")?.addOption(scan.implies({ logsIn: true }));
    },
  },
);
