// The HTTP routes under /api/v1. They match Pickle's, so that its clients work with Brine.

import type { WebSocket } from "@fastify/websocket";
import type { FastifyRequest } from "fastify";
import * as z from "zod";
import type { App } from "../../base/app.ts";
import { onlyWebSocket, Refusal, type Routes } from "../../http/routes.ts";
import { pause } from "../../lib/clock.ts";
import { describeError } from "../../lib/errors.ts";
import { unknownName } from "../../lib/nearest.ts";
import { cardRoutes } from "./card-routes.ts";
import { askInput, type Collection, InboxError, openCollection } from "./collection/index.ts";
import { namedCollections, OWN } from "./collection/named.ts";
import type { Requests } from "./requests.ts";

const STATUS = { invalid: 400, not_found: 404, conflict: 409 };
const POLL_MS = 1000;
const PAGE = 100;

export function approvalRoutes(
  app: App,
  requests: Requests,
  answered: () => Promise<void>,
): Routes {
  const { workspace, limits, now, warn } = app;
  const { collection, checkAnswer } = requests;
  return (api, serving) => {
    const named = namedCollections(workspace, warn);
    const open = new Map([[named.folderOf(OWN), collection]]);

    function inboxNamed(name?: string): Collection {
      // `collections use` affects only the command line. HTTP clients default to the agent's requests.
      const folder = named.folderOf(name || OWN);
      const inbox = open.get(folder) ?? openCollection(folder, { limits, now, warn });
      open.set(folder, inbox);
      return inbox;
    }

    function inboxFor({ headers, query }: Pick<FastifyRequest, "headers" | "query">): Collection {
      return inboxNamed(String(headers["x-pickle-collection"] ?? Object(query).collection ?? ""));
    }

    const names = () => named.list().map(({ name }) => name);
    cardRoutes(api, app, requests, { names, open: inboxNamed });

    const whole = z.coerce.number().int().min(0);
    const anyQuery = z.looseObject({ collection: z.string().optional() });
    const params = z.object({ id: z.string() });
    function route<Schema extends object>(summary: string, schema: Schema) {
      return {
        config: { tokenInQuery: true },
        schema: { tags: ["approvals"], summary, querystring: anyQuery, ...schema },
        errorHandler(error: unknown) {
          if (error instanceof InboxError) throw new Refusal(STATUS[error.kind], error.message);
          throw error;
        },
      };
    }

    api.get("/api/v1/collections", route("List the collections", {}), () => ({
      collections: named.list().map((each) => ({ ...each, default: each.name === OWN })),
    }));

    const filter = anyQuery.extend({ status: z.string().optional(), limit: whole.optional() });
    const listing = route("List requests, newest first", { querystring: filter });
    api.get("/api/v1/inbox", listing, async (request) => {
      const { status, limit } = filter.parse(request.query);
      const wanted = { status: status || undefined, limit: limit || undefined };
      return { requests: await inboxFor(request).list(wanted) };
    });

    const filing = route("File a request", { body: askInput });
    api.post("/api/v1/requests", filing, async (request, reply) =>
      reply.code(201).send(await inboxFor(request).ask(request.body)),
    );

    api.get("/api/v1/requests/:id", route("Read a request", { params }), (request) =>
      inboxFor(request).resolve(request.params.id),
    );

    const answer = z.object({
      responder: z.string().max(200).optional(),
      payload: z.record(z.string(), z.unknown()),
    });
    const responding = route("Answer a request", { params, body: answer });
    api.post("/api/v1/requests/:id/responses", responding, async (request) => {
      const { payload, responder } = request.body;
      const inbox = inboxFor(request);
      const asked = await inbox.find(request.params.id);
      if (asked) await checkAnswer(asked, payload);
      const result = await inbox.respond(request.params.id, payload, responder || "owner");
      await answered();
      return result;
    });

    api.post("/api/v1/requests/:id/cancel", route("Cancel a request", { params }), (request) =>
      inboxFor(request).cancel(request.params.id),
    );

    const file = params.extend({ filename: z.string() });
    const download = route("Download an attachment", { params: file });
    api.get("/api/v1/requests/:id/attachments/:filename", download, async (request, reply) => {
      const { id, filename } = request.params;
      const { content_type, data } = await inboxFor(request).attachment(id, filename);
      return reply.type(content_type).header("content-disposition", "attachment").send(data);
    });

    api.get("/api/v1/types", route("List the types", {}), async (request) => ({
      types: await inboxFor(request).types(),
    }));

    api.get("/api/v1/types/:id", route("Read a type", { params }), async (request) => {
      const types = await inboxFor(request).types();
      const type = types.find(({ name }) => name === request.params.id);
      if (type) return type;
      const names = types.map(({ name }) => name);
      throw new Refusal(404, unknownName("type", request.params.id, names));
    });

    const since = anyQuery.extend({ after: whole.default(0), limit: whole.default(PAGE) });
    const history = route("List events, oldest first", { querystring: since });
    api.get("/api/v1/events", history, async (request) => {
      const { after, limit } = since.parse(request.query);
      const page = { after, limit: Math.min(limit || PAGE, 1000) };
      return { events: await inboxFor(request).events(page) };
    });

    async function stream(socket: WebSocket, request: FastifyRequest): Promise<void> {
      const closed = new AbortController();
      socket.on("close", () => closed.abort());
      let { after } = since.parse(request.query);
      serving.push(socket, { type: "stream.ready", ts: serving.now().toISOString() });
      while (!closed.signal.aborted) {
        let sent = 0;
        try {
          // Backpressure: send the next page only when the client has read the last.
          const events =
            socket.bufferedAmount > 0 ? [] : await inboxFor(request).events({ after, limit: PAGE });
          for (const event of events) serving.push(socket, event);
          after = events.at(-1)?.id ?? after;
          sent = events.length;
        } catch (error) {
          serving.push(socket, { type: "stream.error", error: describeError(error) });
        }
        if (sent < PAGE) await pause(serving, POLL_MS, closed.signal);
      }
    }
    const streaming = route("A WebSocket of the same events", { querystring: since });
    api.route({
      method: "GET",
      url: "/api/v1/stream",
      ...streaming,
      wsHandler: stream,
      handler: onlyWebSocket,
    });
  };
}
