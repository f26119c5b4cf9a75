// The chat for unprompted messages: the one that the config names, or else the owner's direct chat.
import type { Place, Sender } from "../../../../src/core/sender.ts";
import { isOwnerOnly, sourceOf } from "../../core/origins.ts";
import type { Runtime } from "../../workspace/runtime.ts";
import { platformSettingsOf, SOURCE } from "../channels/settings.ts";
import type { Site } from "../definition.ts";
import type { People } from "../roles/people.ts";

export type Home = ReturnType<typeof home>;

export function home(site: Site, runtime: Runtime, people: People) {
  const { config } = site;

  let onlyChat: () => Place | undefined = () => undefined;

  function place(): Place | undefined {
    const { channels } = config;
    const platform = channels.default_platform?.toLowerCase();
    const chat = channels.default_chat_id ?? platformSettingsOf(site, platform)?.default_chat_id;
    if (platform && chat) return { platform, chat };

    const configured = parseSource(
      channels.default_delivery_source ?? config.default_delivery_source,
    );
    const saved = parseSource(runtime.read().default_delivery_source);
    return (
      configured ?? onlyChat() ?? (saved && people.roleOf(saved) === "owner" ? saved : undefined)
    );
  }

  /** Called for each message. If no chat is set, saves the first direct chat that an owner writes in. */
  async function notice(sender: Sender): Promise<void> {
    const wanted = config.channels.default_platform?.toLowerCase() ?? sender.platform;
    if (sender.role !== "owner" || sender.group || isOwnerOnly(sender.platform)) return;
    if (sender.platform !== wanted || place()) return;
    await runtime.change(() => ({ default_delivery_source: sourceOf(sender) }));
  }

  /** `find` gives a chat only while no chat app is set up. It is never saved as the default. */
  function fallBackTo(find: () => Place | undefined): void {
    onlyChat = find;
  }

  return { place, notice, fallBackTo };
}

function parseSource(source = "") {
  const [, platform, ids] = SOURCE.exec(source) ?? [];
  if (!platform || !ids) return undefined;
  // An id may contain a colon. On such platforms a direct chat has its user's id, so look for a repeat.
  const [, twice] = /^(.+):\1$/.exec(ids) ?? [];
  const [user = ids, chat = ids] = twice ? [twice, twice] : ids.split(/:(.*)/);
  return { platform, user, chat };
}
