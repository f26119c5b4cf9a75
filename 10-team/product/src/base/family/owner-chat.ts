// Finds where an owner can be told something in private. The default chat may be a group.

import type { Place } from "../../../../src/core/sender.ts";
import { laneOf } from "../../core/outbox.ts";
import type { App } from "../app.ts";
import { personOf } from "../roles/directory.ts";
import { isOn } from "./courier.ts";

/** The direct chat of `preferred`, else the default chat if it is an owner's own, else any owner's. */
export function ownerChat(app: App, preferred?: string): Place | undefined {
  const { people, home } = app;
  const usual = home.place();

  function chatOf(owner: string): Place | undefined {
    const { platform, user } = personOf(owner);
    if (!isOn(app, platform)) return undefined;
    // A chat that has a person's own id is their direct chat.
    const isUsual = usual?.platform === platform && usual.chat === user;
    return isUsual ? usual : people.directChatOf(owner);
  }

  const owners = people.owners();
  const chats = owners.flatMap((owner) => chatOf(owner) ?? []);
  const own = preferred && owners.includes(preferred) ? chatOf(preferred) : undefined;
  return own ?? chats.find((chat) => usual && laneOf(chat) === laneOf(usual)) ?? chats[0];
}
