// GET /chat: the state of a source's conversation, for a client that reconnects.
import * as z from "zod";
import type { App } from "../../base/app.ts";
import type { Routes } from "../../http/routes.ts";
import type { Events } from "./events.ts";
import { source } from "./messages.ts";
import { originOf } from "./record/ids.ts";

const schema = {
  tags: ["chat"],
  summary: "Which session a source is in",
  querystring: z.object({ source }),
  response: {
    200: z.object({
      session_id: z.string().nullable().describe("Null until the session has been stored"),
      agent_id: z.string(),
      busy: z.boolean().describe("A turn is under way"),
    }),
  },
};

export function conversationRoute(
  app: Pick<App, "store" | "routing" | "sessionStore" | "storage">,
  events: Events,
): Routes {
  const { store, routing, sessionStore, storage } = app;
  return (api) => {
    api.get("/chat", { schema }, async ({ query }) => {
      const conversation = await routing.conversationOf(originOf(query.source));
      const link = await store.get<{ session: string; agent: string }>(
        `conversation:${conversation}`,
      );
      return {
        session_id: link && (await sessionStore.has(link.session)) ? link.session : null,
        agent_id: link?.agent ?? (await routing.agentFor(originOf(query.source))),
        // With several servers, the turn may be running in another process.
        busy: await (storage.peers?.turns ?? events).isBusy(conversation),
      };
    });
  };
}
