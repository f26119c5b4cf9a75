// The routes under /approvals, from which the console draws its cards. It answers through /api/v1.
import * as z from "zod";
import type { App } from "../../base/app.ts";
import { type Api, Refusal } from "../../http/routes.ts";
import { callOutput } from "./call-output.ts";
import { cardOf, type Known, standingOf } from "./cards.ts";
import { type Collection, InboxError, type Request } from "./collection/index.ts";
import type { Requests } from "./requests.ts";
import type { CallOutput, Card, CardPage, Waiting } from "./shapes.ts";

export interface Inboxes {
  names(): string[];
  /** With no name, the agent's own. */
  open(name?: string): Collection;
}

export function cardRoutes(api: Api, app: App, requests: Requests, inboxes: Inboxes): void {
  const { now } = app;

  /** The store speaks only for the agent's collection. Another may hold a request with the same id. */
  async function knownOf(inbox: Collection, { id }: Request): Promise<Known> {
    if (inbox !== requests.collection) return {};
    const holdsCall = Boolean((await requests.heldFor(id))?.call);
    return { holdsCall, ending: await requests.endings.get(id) };
  }

  async function cardFor(inbox: Collection, request: Request): Promise<Card> {
    return cardOf(request, await knownOf(inbox, request), now());
  }

  /** Oldest first. */
  async function waitingIn(inbox: Collection): Promise<Request[]> {
    const waiting: Request[] = [];
    for (const request of await inbox.list()) {
      const ending = inbox === requests.collection && (await requests.endings.get(request.id));
      const { state } = standingOf(request, { ending: ending || undefined }, now());
      if (state === "pending") waiting.push(request);
    }
    return waiting.reverse();
  }

  const query = z.object({ collection: z.string().optional() });
  const params = z.object({ id: z.string() });
  function route<Schema extends object>(schema: Schema) {
    return {
      schema: { hide: true, ...schema },
      errorHandler(error: unknown) {
        throw error instanceof InboxError ? new Refusal(404, error.message) : error;
      },
    };
  }

  api.get("/approvals/counts", route({}), async (): Promise<Waiting> => {
    const counts: Waiting = [];
    for (const collection of inboxes.names()) {
      // A collection that cannot be read says why when it is opened. It must not hide the others.
      const waiting = await waitingIn(inboxes.open(collection)).catch(() => []);
      counts.push({ collection, count: waiting.length });
    }
    return counts;
  });

  api.get("/approvals/waiting", route({ querystring: query }), async (asked): Promise<Card[]> => {
    const inbox = inboxes.open(asked.query.collection);
    return await Promise.all((await waitingIn(inbox)).map((each) => cardFor(inbox, each)));
  });

  const paged = route({ querystring: query.extend({ limit: z.coerce.number().int().min(1) }) });
  api.get("/approvals/earlier", paged, async ({ query }): Promise<CardPage> => {
    const inbox = inboxes.open(query.collection);
    const waiting = new Set((await waitingIn(inbox)).map(({ id }) => id));
    const latest = await inbox.list({ status: "all", limit: query.limit + waiting.size + 1 });
    const ended = latest.filter(({ id }) => !waiting.has(id));
    const cards = ended.slice(0, query.limit).map((each) => cardFor(inbox, each));
    return { cards: await Promise.all(cards), hasMore: ended.length > query.limit };
  });

  const one = route({ params, querystring: query });
  api.get("/approvals/cards/:id", one, async ({ params, query }): Promise<Card> => {
    const inbox = inboxes.open(query.collection);
    return await cardFor(inbox, await inbox.resolve(params.id));
  });

  api.get("/approvals/cards/:id/output", one, async ({ params }): Promise<CallOutput> => {
    const { id, session } = await cardFor(
      requests.collection,
      await requests.collection.resolve(params.id),
    );
    return { text: (session && (await callOutput(app, id, session))) ?? null };
  });
}
