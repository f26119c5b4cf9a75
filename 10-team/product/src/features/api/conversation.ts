// GET /chat: where a source's conversation stands, for a client that has just come back to it.
import * as z from "zod";
import type { State } from "../../../../src/core/queue.ts";
import type { Routing } from "../../base/routing/index.ts";
import { API_PLATFORM } from "../../core/origins.ts";
import type { SessionStore } from "../../core/session-store.ts";
import type { Routes } from "../../http/routes.ts";
import type { Events } from "./events.ts";
import { source } from "./talk.ts";

export interface ConversationOptions {
  store: State;
  routing: Routing;
  sessionStore: SessionStore;
  events: Events;
  /** For when turns run in other processes too. */
  isBusy?(conversation: string): Promise<boolean>;
}

export function conversationRoute({
  store,
  routing,
  sessionStore,
  events,
  isBusy,
}: ConversationOptions): Routes {
  return (api) => {
    const standing = z.object({
      session_id: z.string().nullable().describe("Null until the session has been stored"),
      agent_id: z.string(),
      busy: z.boolean().describe("A turn is under way"),
    });
    const schema = {
      tags: ["chat"],
      summary: "Which session a source is in",
      querystring: z.object({ source }),
      response: { 200: standing },
    };
    api.get("/chat", { schema }, async ({ query: { source } }) => {
      const from = {
        platform: API_PLATFORM,
        chat: source,
        user: source,
        name: source,
        group: false,
      };
      const conversation = await routing.conversationOf(from);
      const link = await store.get<{ session: string; agent: string }>(
        `conversation:${conversation}`,
      );
      return {
        session_id: link && (await sessionStore.has(link.session)) ? link.session : null,
        agent_id: link?.agent ?? (await routing.agentFor(from)),
        busy: await (isBusy ?? events.isBusy)(conversation),
      };
    });
  };
}
