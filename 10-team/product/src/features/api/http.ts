// Builds the HTTP server: what every route shares, and then each feature's routes.
import swagger from "@fastify/swagger";
import websocket, { type WebSocket } from "@fastify/websocket";
import Fastify from "fastify";
import {
  jsonSchemaTransform,
  serializerCompiler,
  validatorCompiler,
  type ZodTypeProvider,
} from "fastify-type-provider-zod";
import type { Services } from "../../core/channel.ts";
import { type Api, Refusal, type Routes } from "../../http/routes.ts";
import { ownVersion } from "../../lib/installation.ts";
import { redact } from "../../lib/secrets.ts";
import { MIB } from "../../lib/text.ts";
import { errorHandler } from "./errors.ts";
import { guard } from "./guard.ts";
import type { Settings } from "./index.ts";
import type { Token } from "./token.ts";

/** How far a client may fall behind. Past this it is dropped, so that it cannot fill our memory. */
export const MOST_UNSENT = 4 * MIB;

const HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "content-security-policy":
    "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
};

export interface HttpOptions {
  settings: Settings;
  token: Token;
  limits: { request_bytes: number };
  secrets(): string[];
}

export async function buildServer(
  options: HttpOptions,
  services: Services,
  all: Routes[],
): Promise<Api> {
  const { settings, token, limits } = options;
  const onError = errorHandler(services.log, limits.request_bytes);
  const api = Fastify({
    bodyLimit: limits.request_bytes,
    forceCloseConnections: true,
    frameworkErrors: onError,
    requestTimeout: 120_000,
    routerOptions: { maxParamLength: 2000 },
  }).withTypeProvider<ZodTypeProvider>();
  api.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler);
  api.setErrorHandler(onError);
  api.setNotFoundHandler(() => {
    throw new Refusal(404, "There is no such route. /openapi.json lists them.");
  });

  function scrub(text: string): string {
    const asInJson = (secret: string) => JSON.stringify(secret).slice(1, -1);
    return redact(
      text,
      options.secrets().flatMap((secret) => [secret, asInJson(secret)]),
    );
  }

  /** The token that each socket came in with. A new one shuts it out. */
  const admitted = new WeakMap<WebSocket, string | undefined>();

  function push(socket: WebSocket, value: unknown): boolean {
    if (admitted.get(socket) !== token.peek()) socket.close(1008, "The token has changed.");
    if (socket.bufferedAmount > MOST_UNSENT) socket.terminate();
    if (socket.readyState !== socket.OPEN) return false;
    socket.send(scrub(JSON.stringify(value)));
    return true;
  }

  await api.register(websocket, { options: { maxPayload: limits.request_bytes } });
  api.websocketServer.on("connection", (socket) => admitted.set(socket, token.peek()));
  await api.register(swagger, {
    transform: jsonSchemaTransform,
    openapi: {
      openapi: "3.1.0",
      info: { title: "Brine", version: ownVersion() },
      components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
      security: [{ token: [] }],
    },
  });
  api.addHook("onRequest", guard(token, settings.allowed_origins));
  // Many clients call every request JSON, even a DELETE with no body.
  api.addHook("onRequest", async ({ headers }) => {
    if (!Number(headers["content-length"]) && !headers["transfer-encoding"])
      delete headers["content-type"];
  });
  api.addHook("onSend", async (request, reply, payload) => {
    reply.headers(HEADERS);
    if (request.routeOptions.config.open) return payload;
    // The last line of defence: no route is meant to hold a key, and one day one will.
    if (Buffer.isBuffer(payload)) return Buffer.from(scrub(payload.toString("latin1")), "latin1");
    return typeof payload === "string" ? scrub(payload) : payload;
  });

  for (const routes of all) await routes(api, { ...services, scrub, push });
  api.get("/openapi.json", { schema: { tags: ["server"], summary: "This document" } }, () =>
    api.swagger(),
  );
  return api;
}
