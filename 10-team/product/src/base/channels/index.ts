// Who may write, which agent answers them, and which channels the server opens.

import type { Options } from "../../cli/arguments.ts";
import type { Agents } from "../../core/agent.ts";
import type { Platform } from "../../core/channel.ts";
import type { Outbox } from "../../core/outbox.ts";
import { post } from "../../core/outbox.ts";
import type { Reading } from "../../lib/settings.ts";
import { localTime } from "../../lib/text.ts";
import { runtimeConfig } from "../../workspace/runtime.ts";
import type { App } from "../app.ts";
import type { Site } from "../definition.ts";
import { ownerFile } from "../roles/owner-file.ts";
import { people } from "../roles/people.ts";
import type { Home } from "../routing/home.ts";
import { home } from "../routing/home.ts";
import { routing } from "../routing/index.ts";
import { channelsIn } from "./define.ts";
import { platformSettingsOf } from "./settings.ts";

export function createChats(site: Site, reading: Reading, agents: Agents) {
  const { options, config } = site;
  const { workspace } = options;
  const runtime = runtimeConfig(workspace, reading);
  const settingsOf = (name: string) => platformSettingsOf(site, name);
  const written = ownerFile(workspace, reading);
  const known = people({ written, runtime, settingsOf, terminalRole: options.as });
  return {
    runtime,
    people: known,
    routing: routing(config, runtime, agents, reading.warn),
    home: home({ config, settingsOf, runtime, people: known }),
  };
}

/** Returns `App.tellOwner`. */
export function ownerNotices(
  options: Options,
  ownersChat: Home,
  outbox: Outbox,
  warn: Reading["warn"],
) {
  return async (text: string, id: string): Promise<void> => {
    const place = options.command === "server" && ownersChat.place();
    if (place) await post(outbox, place, { text }, { id });
    else warn(`${localTime(options.now().toISOString()).slice(0, 10)}: ${text}`);
  };
}

/** The channels that are turned on at the moment. */
export function channelsOf(app: App): Platform[] {
  const chatApps = channelsIn(app.options.definitions).map(
    ({ name, settings: schema, open }): Platform => {
      const settings = () => platformSettingsOf(app, name);
      return {
        name,
        settings,
        open: async (services) => await open(schema.parse(settings()), services, app),
      };
    },
  );
  // `channels.enabled: false` turns off the chat apps, and no other kind of channel.
  const all = [
    ...(app.config.channels.enabled ? chatApps : []),
    ...app.engine.hooks().all("channels").flat(),
  ];
  return all.filter((platform) => platform.settings()?.enabled);
}
