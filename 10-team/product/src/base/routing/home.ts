// Where a message goes that answers nobody: where the config says, or else to the owner.
import * as z from "zod";
import type { Place, Sender } from "../../../../src/core/sender.ts";
import type { PlatformSettings } from "../../core/channel.ts";
import { isOwnDoor, sourceOf } from "../../core/origins.ts";
import type { Runtime } from "../../workspace/runtime.ts";
import type { People } from "../roles/people.ts";

const SOURCE = /^platform-([a-z]+):(.+)$/;

export const deliverySource = z
  .string()
  .regex(SOURCE, "must be a source, such as platform-telegram:123:123")
  .optional();

/** The keys under `channels` that belong to no one platform. */
export const channelSettings = z.object({
  enabled: z.boolean().default(true),
  default_platform: z.string().optional(),
  default_chat_id: z.string().optional(),
  default_delivery_source: deliverySource,
});

interface Options {
  config: { channels: z.infer<typeof channelSettings>; default_delivery_source?: string };
  settingsOf(platform: string): PlatformSettings | undefined;
  runtime: Runtime;
  people: People;
}

export type Home = ReturnType<typeof home>;

export function home({ config, settingsOf, runtime, people }: Options) {
  function place(): Place | undefined {
    const { channels } = config;
    const platform = channels.default_platform?.toLowerCase();
    const chat = platform && (channels.default_chat_id ?? settingsOf(platform)?.default_chat_id);
    if (platform && chat) return { platform, chat };

    const set = parseSource(channels.default_delivery_source ?? config.default_delivery_source);
    const learnt = parseSource(runtime.read().default_delivery_source);
    return set ?? (learnt && people.roleOf(learnt) === "owner" ? learnt : undefined);
  }

  /** With nothing set, the first direct chat in which the owner writes becomes the place. */
  async function notice(sender: Sender): Promise<void> {
    const wanted = config.channels.default_platform?.toLowerCase() ?? sender.platform;
    if (sender.role !== "owner" || sender.group || isOwnDoor(sender.platform)) return;
    if (sender.platform !== wanted || place()) return;
    await runtime.change(() => ({ default_delivery_source: sourceOf(sender) }));
  }

  return { place, notice };
}

function parseSource(source = "") {
  const [, platform, ids] = SOURCE.exec(source) ?? [];
  if (!platform || !ids) return undefined;
  // An id may hold a colon. Where they do, a direct chat has the id of its user.
  const [, twice] = /^(.+):\1$/.exec(ids) ?? [];
  const [user = ids, chat = ids] = twice ? [twice, twice] : ids.split(/:(.*)/);
  return { platform, user, chat };
}
