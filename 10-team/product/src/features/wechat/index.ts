// WeChat, through its iLink bot API. It has a login by QR code in place of a token in the config.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { Option } from "commander";
import * as z from "zod";
import type { App } from "../../base/app.ts";
import { defineChannel } from "../../base/channels/define.ts";
import { subcommandOf } from "../../cli/arguments.ts";
import { platformSettings } from "../../core/channel.ts";
import { readCredentials } from "./credentials.ts";
import type { Account } from "./login.ts";

export const wechatSettings = platformSettings.extend({
  cdn_root: z.url({ protocol: /^https?$/ }).optional(),
  channel_version: z
    .string()
    .regex(/^\d{1,3}\.\d{1,3}\.\d{1,3}(\/\S+)?$/, "must be a version, such as 2.4.9")
    .default("2.4.9"),
});
export type WechatSettings = z.infer<typeof wechatSettings>;

export interface WechatOptions {
  workspace: string;
  scan?: boolean;
  addOwner(identity: string): Promise<void>;
  /** Asks the person at the server's terminal. */
  ask?(question: string, signal: AbortSignal): Promise<string | undefined>;
}

const fileIn = (workspace: string) => join(workspace, ".state", "wechat.json");

/** The saved login, so that its token can be hidden like any other secret. */
function wechatLogin(workspace: string) {
  try {
    return readCredentials(fileIn(workspace));
  } catch {
    // The channel says what is wrong with the file.
    return undefined;
  }
}

declare module "../../cli/arguments.ts" {
  interface Options {
    scan?: boolean;
  }
}

/** An account outlives its channel, so that an edit to the config does not ask for a second scan. */
const accounts = new WeakMap<App, Account>();

function accountOf(app: App): Account {
  const { workspace, options, people, terminal } = app;
  const account =
    accounts.get(app) ??
    ({
      workspace,
      file: fileIn(workspace),
      scan: options.scan,
      addOwner: people.addOwner,
      ask: async (question, signal) => await terminal.ui?.input(question, signal),
    } satisfies Account);
  accounts.set(app, account);
  return account;
}

export default defineChannel(
  {
    name: "wechat",
    settings: wechatSettings,
    next: ["server --scan", "log in to WeChat"],
    open: async (settings, services, app) =>
      (await import("./channel.ts")).wechatChannel(settings, accountOf(app), services),

    resolve(section, { options }) {
      if (section || !(options.scan || existsSync(fileIn(options.workspace)))) return section;
      return wechatSettings.parse({});
    },

    check(_settings, say, { options }) {
      if (!wechatLogin(options.workspace))
        say.fault("wechat has no login.", "Run `brine server --scan`.");
    },

    async checkLogin(settings, say, { options, owners }) {
      const login = wechatLogin(options.workspace);
      if (!login) return say.note("Not tried, as there is no login.");
      const user = owners.find((owner) => owner.startsWith("wechat:"))?.slice("wechat:".length);
      await (await import("./check-login.ts")).checkLogin(settings, login, user, say);
    },
  },
  {
    defaults: join(import.meta.dirname, "default_workspace"),
    secrets:
      ({ options }) =>
      () =>
        wechatLogin(options.workspace),
    cli(program) {
      const scan = new Option("--scan", "log in to WeChat with a QR code");
      subcommandOf(program, "server")?.addOption(scan.implies({ logsIn: true }));
    },
  },
);
