// The connected clients. A client gets the events of its own conversations, or of all if it asks.
import { API_PLATFORM } from "../../core/origins.ts";
import type { LiveEvent } from "./events.ts";

export interface Client {
  conversations: Set<string>;
  /** Returns false if the client did not take the event. */
  send(event: LiveEvent): boolean;
  /** No reply is coming, because of /stop or because the server is shutting down. */
  cancel?(reason: "stop" | "shutdown"): void;
}

export const conversationOf = (source: string) => `platform-${API_PLATFORM}:${source}`;

export type Clients = ReturnType<typeof clientRegistry>;

export function clientRegistry() {
  const byConversation = new Map<string, Set<Client>>();
  /** The clients that subscribed to every conversation. */
  const watchers = new Set<Client>();
  const of = (conversation: string) => [...(byConversation.get(conversation) ?? [])];

  function join(client: Client, source: string): void {
    const conversation = conversationOf(source);
    client.conversations.add(conversation);
    byConversation.set(conversation, (byConversation.get(conversation) ?? new Set()).add(client));
  }

  function leave(client: Client): void {
    watchers.delete(client);
    for (const conversation of client.conversations) {
      const others = byConversation.get(conversation);
      others?.delete(client);
      if (others?.size === 0) byConversation.delete(conversation);
    }
  }

  function sendToWatchers(event: LiveEvent): void {
    for (const client of watchers)
      if (!client.conversations.has(event.conversation)) client.send(event);
  }

  /** For an event that may be lost, such as a piece of a streamed reply. */
  function broadcast(event: LiveEvent): void {
    for (const client of of(event.conversation)) client.send(event);
    sendToWatchers(event);
  }

  /** Returns false if no client of the event's own conversation took it. Watchers do not count. */
  function deliver(event: LiveEvent): boolean {
    const isTaken = sendToOwn(event);
    if (isTaken) sendToWatchers(event);
    return isTaken;
  }

  function sendToOwn(event: LiveEvent): boolean {
    return of(event.conversation).filter((client) => client.send(event)).length > 0;
  }

  function shutDown(): void {
    for (const client of [...byConversation.keys()].flatMap(of)) client.cancel?.("shutdown");
  }

  return { join, leave, of, watchers, broadcast, deliver, sendToOwn, sendToWatchers, shutDown };
}
