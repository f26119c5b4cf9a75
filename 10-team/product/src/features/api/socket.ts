// /ws: takes messages, and sends events. A bad frame gets an error, and the connection stays open.
import type { WebSocket } from "@fastify/websocket";
import type { FastifyRequest } from "fastify";
import * as z from "zod";
import { onlyWebSocket, type Routes } from "../../http/routes.ts";
import { describeError } from "../../lib/errors.ts";
import { isMap, parseJson } from "../../lib/json.ts";
import { excerpt } from "../../lib/text.ts";
import type { Client, Clients } from "./clients.ts";
import { isSame, tokenIn } from "./guard.ts";
import { type Intake, message, source } from "./messages.ts";
import type { Token } from "./token.ts";

const MOST_SOURCES = 1000;
const PING_MS = 30_000;

const steerable = message.safeExtend({ steer: z.boolean().optional() });
const subscription = z.object({ source: source.optional(), all: z.boolean().optional() });

export function socketRoute({ check, resume }: Intake, clients: Clients, token: Token): Routes {
  return (api, { push }) => {
    function connect(socket: WebSocket, request: FastifyRequest): void {
      /** Checked for each frame, so that replacing the token also closes open connections. */
      function hasCurrentToken(): boolean {
        const isCurrent = isSame(tokenIn(request), token.peek() ?? "");
        if (!isCurrent) socket.close(1008, "The token has changed.");
        return isCurrent;
      }
      const client: Client = { conversations: new Set(), send: (event) => push(socket, event) };

      async function subscribe({ source, all }: z.infer<typeof subscription>): Promise<void> {
        if (client.conversations.size > MOST_SOURCES)
          throw new Error("Too many sources for one connection.");
        if (socket.readyState !== socket.OPEN) return;
        if (all) clients.watchers.add(client);
        if (source) await resume(client, source);
      }

      async function receive(frame: string): Promise<void> {
        const value = parseJson(frame);
        if (!isMap(value)) throw new Error("Validation error: a frame must be a JSON object.");
        if (value.type === "subscribe") {
          await subscribe(parse(subscription, value));
          push(socket, { type: "subscribed" });
          return;
        }
        const body = parse(steerable, value);
        const { send } = check(body, !body.steer);
        await subscribe({ source: body.source });
        await send();
      }

      // Frames are handled one at a time, to keep their order and to slow a fast sender down.
      let last = Promise.resolve();
      let unread = 0;
      function enqueue(work: () => Promise<void>): void {
        if (++unread > 100) socket.pause();
        last = last
          .then(() => (hasCurrentToken() ? work() : undefined))
          .catch((error) => void push(socket, { type: "error", message: describeError(error) }))
          .finally(() => --unread === 0 && socket.resume());
      }
      const { source: first, subscribe: what } = Object(request.query);
      enqueue(() => subscribe(parse(subscription, { source: first, all: what === "all" })));
      socket.on("message", (data) => enqueue(() => receive(String(data))));

      // Pings detect a dead connection, to which replies would otherwise count as delivered.
      let isAlive = true;
      const timer = setInterval(() => {
        if (isAlive) socket.ping();
        else socket.terminate();
        isAlive = false;
      }, PING_MS);
      socket.on("pong", () => (isAlive = true));
      socket.on("close", () => {
        clearInterval(timer);
        clients.leave(client);
      });
    }

    api.route({
      method: "GET",
      url: "/ws",
      config: { tokenInQuery: true },
      schema: {
        tags: ["chat"],
        summary: "A WebSocket: send {source, content, agent_id?}, and get events",
      },
      wsHandler: connect,
      handler: onlyWebSocket,
    });
  };
}

function parse<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  throw new Error(`Validation error: ${excerpt(problems.join("; "), 500)}`);
}
