// Builds the HTTP server: authentication, validation, errors and masking, and then the routes.
import websocket, { type WebSocket } from "@fastify/websocket";
import Fastify from "fastify";
import {
  serializerCompiler,
  validatorCompiler,
  type ZodTypeProvider,
} from "fastify-type-provider-zod";
import type { App } from "../../base/app.ts";
import type { Services } from "../../core/channel.ts";
import { type Api, Refusal, type Routes } from "../../http/routes.ts";
import { describeError, errorCode } from "../../lib/errors.ts";
import { redact } from "../../lib/secrets.ts";
import { MIB } from "../../lib/text.ts";
import { errorHandler } from "./errors.ts";
import { guard } from "./guard.ts";
import type { Described } from "./openapi.ts";
import type { Settings } from "./settings.ts";
import type { Token } from "./token.ts";

/** A client with more unsent bytes than this is disconnected, so that it cannot fill our memory. */
export const MOST_UNSENT = 4 * MIB;

const HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "content-security-policy":
    "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
};

export async function buildServer(
  { limits, secretsOf }: Pick<App, "limits" | "secretsOf">,
  settings: Settings,
  token: Token,
  services: Services,
  allRoutes: Routes[],
): Promise<Api> {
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
    const secrets = secretsOf().flatMap((secret) => [secret, asInJson(secret)]);
    return redact(text, secrets);
  }

  /** The token that each socket connected with. The socket is closed once that token is replaced. */
  const tokens = new WeakMap<WebSocket, string | undefined>();

  function push(socket: WebSocket, value: unknown): boolean {
    if (tokens.get(socket) !== token.peek()) socket.close(1008, "The token has changed.");
    if (socket.bufferedAmount > MOST_UNSENT) socket.terminate();
    if (socket.readyState !== socket.OPEN) return false;
    socket.send(scrub(JSON.stringify(value)));
    return true;
  }

  await api.register(websocket, { options: { maxPayload: limits.request_bytes } });
  api.websocketServer.on("connection", (socket) => tokens.set(socket, token.peek()));
  const described: Described[] = [];
  api.addHook("onRoute", ({ method, url, schema }) => {
    if (method !== "HEAD") described.push({ method, url, schema });
  });
  api.addHook("onRequest", guard(token, settings.allowed_origins));
  // Many clients send a JSON content type even with no body, which Fastify would reject.
  api.addHook("onRequest", async ({ headers }) => {
    if (!Number(headers["content-length"]) && !headers["transfer-encoding"])
      delete headers["content-type"];
  });
  api.addHook("onSend", async (request, reply, payload) => {
    reply.headers(HEADERS);
    if (request.routeOptions.config.open) return payload;
    // No route should return a secret, but any route might by mistake.
    if (Buffer.isBuffer(payload)) return Buffer.from(scrub(payload.toString("latin1")), "latin1");
    return typeof payload === "string" ? scrub(payload) : payload;
  });

  for (const routes of allRoutes) await routes(api, { ...services, scrub, push });
  let document: Promise<object> | undefined;
  api.get("/openapi.json", { schema: { tags: ["server"], summary: "This document" } }, () => {
    document ??= import("./openapi.ts").then(({ openApiDocument }) => openApiDocument(described));
    return document;
  });
  return api;
}

/** Returns the address, with the port that was really used. */
export async function listenOn(api: Api, { host, port }: Settings): Promise<string> {
  await api.listen({ host, port }).catch((error) => {
    const cause =
      errorCode(error) === "EADDRINUSE" ? "Another program is using it." : describeError(error);
    throw new Error(
      `The API cannot listen on ${host}:${port}. ${cause} Change api.port or api.host.`,
    );
  });
  return `http://${host.includes(":") ? `[${host}]` : host}:${Object(api.server.address()).port}`;
}
