// Who may write, which agent answers them, and which channels the server opens.

import type { Options } from "../../cli/arguments.ts";
import type { Agents } from "../../core/agent.ts";
import type { Platform } from "../../core/channel.ts";
import { type Outbox, post } from "../../core/outbox.ts";
import type { Reading } from "../../lib/settings.ts";
import { dayOf } from "../../lib/text.ts";
import { runtimeConfig } from "../../workspace/runtime.ts";
import type { App } from "../app.ts";
import type { Site } from "../definition.ts";
import { createPeople } from "../roles/people.ts";
import { type Home, home } from "../routing/home.ts";
import { routing } from "../routing/index.ts";
import { createZones } from "../time/zones.ts";
import { channelsIn } from "./define.ts";
import { platformSettingsOf } from "./settings.ts";

export function createChats(site: Site, reading: Reading, agents: Agents) {
  const runtime = runtimeConfig(site.options.workspace, reading);
  const people = createPeople(site, runtime, reading);
  return {
    runtime,
    people,
    zones: createZones(site.config, runtime, people, reading.warn),
    routing: routing(site.config, runtime, agents, reading.warn),
    home: home(site, runtime, people),
  };
}

/** Returns `App.tellOwner`, which posts to the owner's chat, or else warns in the terminal. */
export function ownerNotices(options: Options, chat: Home, outbox: Outbox, warn: App["warn"]) {
  return async (text: string, id: string): Promise<void> => {
    const place = options.command === "server" && chat.place();
    if (place) await post(outbox, place, { text }, { id });
    else warn(`${dayOf(options.now())}: ${text}`);
  };
}

/** The channels that are turned on at the moment. */
export function channelsOf(app: App): Platform[] {
  const chatApps = channelsIn(app.options.definitions).map((chatApp): Platform => {
    const settings = () => platformSettingsOf(app, chatApp.name);
    const open: Platform["open"] = async (services) =>
      await chatApp.open(chatApp.settings.parse(settings()), services, app);
    return { name: chatApp.name, settings, open };
  });
  // `channels.enabled: false` turns off the chat apps, and no other kind of channel.
  const all = [
    ...(app.config.channels.enabled ? chatApps : []),
    ...app.engine.hooks().all("channels").flat(),
  ];
  return all.filter((platform) => platform.settings()?.enabled);
}
