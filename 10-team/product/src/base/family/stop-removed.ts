// Stops whatever a removed person has running. The gateway does this, since it sees the work of every
// worker, and since the owner may have removed them from another process.

import type { Feature } from "../../../../src/core/feature.ts";
import type { App } from "../app.ts";
import { personOf } from "../roles/directory.ts";

export function stopRemoved({ people, routing, stopping }: App): Feature {
  let stopped = new Set<string>();

  /** As if they had sent `/stop all`, which for a plain user stops only their own work. */
  async function stopWorkOf(identity: string): Promise<void> {
    const person = personOf(identity);
    const chat = people.directChatOf(identity)?.chat ?? person.user;
    const source = { ...person, chat, name: "", group: false };
    const conversation = await routing.conversationOf(source);
    const { stop } = await stopping.plan("/stop all", { ...source, conversation, role: "user" });
    await stop();
  }

  return {
    async tick() {
      const removed = new Set(people.removed());
      for (const identity of removed.difference(stopped)) await stopWorkOf(identity);
      stopped = removed;
    },
  };
}
