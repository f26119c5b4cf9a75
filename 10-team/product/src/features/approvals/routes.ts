// /api/v1: Pickle's routes for the approval inbox, with its shapes and its errors.
import type { WebSocket } from "@fastify/websocket";
import type { FastifyRequest } from "fastify";
import * as z from "zod";
import { onlyWebSocket, Refusal, type Routes } from "../../http/routes.ts";
import { pause } from "../../lib/clock.ts";
import { describeError } from "../../lib/errors.ts";
import { unknownName } from "../../lib/nearest.ts";
import type { Answerable } from "./answerable.ts";
import { askInput, type Collection, InboxError, openCollection } from "./collection/index.ts";
import type { Surroundings } from "./collection/model.ts";
import { namedCollections, OWN } from "./collection/named.ts";

const STATUS = { invalid: 400, not_found: 404, conflict: 409 };
const POLL_MS = 1000;
const PAGE = 100;

export interface RouteOptions extends Surroundings {
  workspace: string;
  collection: Collection;
  answerable: Answerable;
  /** Acts on an answer now, and not at the next tick. */
  answered(): Promise<void>;
}

export function approvalRoutes(options: RouteOptions): Routes {
  return (api, serving) => {
    const named = namedCollections(options.workspace, options.warn);
    const open = new Map([[named.folderOf(OWN), options.collection]]);

    function inboxFor({ headers, query }: Pick<FastifyRequest, "headers" | "query">): Collection {
      const name = headers["x-pickle-collection"] ?? Object(query).collection;
      // `collections use` is for the command alone. The console must always see the agent's requests.
      const folder = named.folderOf(name ? String(name) : OWN);
      const inbox = open.get(folder) ?? openCollection(folder, options);
      open.set(folder, inbox);
      return inbox;
    }

    const whole = z.coerce.number().int().min(0);
    const anyQuery = z.looseObject({ collection: z.string().optional() });
    const params = z.object({ id: z.string() });
    function route<Schema extends object>(summary: string, schema: Schema) {
      return {
        config: { tokenInQuery: true },
        schema: { tags: ["approvals"], summary, querystring: anyQuery, ...schema },
        errorHandler(error: unknown) {
          throw error instanceof InboxError
            ? new Refusal(STATUS[error.kind], error.message)
            : error;
        },
      };
    }

    api.get("/api/v1/collections", route("List the collections", {}), () => ({
      collections: named.list().map((each) => ({ ...each, default: each.name === OWN })),
    }));

    const filter = anyQuery.extend({ status: z.string().optional(), limit: whole.optional() });
    api.get(
      "/api/v1/inbox",
      route("List requests, newest first", { querystring: filter }),
      async (request) => {
        const { status, limit } = filter.parse(request.query);
        return {
          requests: await inboxFor(request).list({
            status: status || undefined,
            limit: limit || undefined,
          }),
        };
      },
    );

    api.post(
      "/api/v1/requests",
      route("File a request", { body: askInput }),
      async (request, reply) => reply.code(201).send(await inboxFor(request).ask(request.body)),
    );

    api.get("/api/v1/requests/:id", route("Read a request", { params }), (request) =>
      inboxFor(request).resolve(request.params.id),
    );

    const answer = z.object({
      responder: z.string().max(200).optional(),
      payload: z.record(z.string(), z.unknown()),
    });
    api.post(
      "/api/v1/requests/:id/responses",
      route("Answer a request", { params, body: answer }),
      async (request) => {
        const { payload, responder } = request.body;
        const inbox = inboxFor(request);
        const asked = await inbox.find(request.params.id);
        if (asked) await options.answerable.check(asked, payload);
        const answered = await inbox.respond(request.params.id, payload, responder || "owner");
        await options.answered();
        return answered;
      },
    );

    api.post("/api/v1/requests/:id/cancel", route("Cancel a request", { params }), (request) =>
      inboxFor(request).cancel(request.params.id),
    );

    const file = params.extend({ filename: z.string() });
    api.get(
      "/api/v1/requests/:id/attachments/:filename",
      route("Download an attachment", { params: file }),
      async (request, reply) => {
        const { content_type, data } = await inboxFor(request).attachment(
          request.params.id,
          request.params.filename,
        );
        return reply.type(content_type).header("content-disposition", "attachment").send(data);
      },
    );

    api.get("/api/v1/types", route("List the types", {}), async (request) => ({
      types: await inboxFor(request).types(),
    }));

    api.get("/api/v1/types/:id", route("Read a type", { params }), async (request) => {
      const types = await inboxFor(request).types();
      const type = types.find(({ name }) => name === request.params.id);
      if (type) return type;
      throw new Refusal(
        404,
        unknownName(
          "type",
          request.params.id,
          types.map(({ name }) => name),
        ),
      );
    });

    const since = anyQuery.extend({ after: whole.default(0), limit: whole.default(PAGE) });
    api.get(
      "/api/v1/events",
      route("List events, oldest first", { querystring: since }),
      async (request) => {
        const { after, limit } = since.parse(request.query);
        return {
          events: await inboxFor(request).events({ after, limit: Math.min(limit || PAGE, 1000) }),
        };
      },
    );

    async function stream(socket: WebSocket, request: FastifyRequest): Promise<void> {
      const closed = new AbortController();
      socket.on("close", () => closed.abort());
      let { after } = since.parse(request.query);
      serving.push(socket, { type: "stream.ready", ts: serving.now().toISOString() });
      while (!closed.signal.aborted) {
        let sent = 0;
        try {
          // A long history goes a page at a time, as fast as the client takes it.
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
