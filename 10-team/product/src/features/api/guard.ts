// Checks the origin and the token before every route. Only a route marked `open` needs no token.

import { hash, timingSafeEqual } from "node:crypto";
import type { FastifyRequest } from "fastify";
import { Refusal } from "../../http/routes.ts";
import { COMMAND } from "../../lib/name.ts";
import type { Token } from "./token.ts";

export function guard(token: Token, allowedOrigins: string[]) {
  const allowed = allowedOrigins.map((origin) => new URL(origin).origin);

  return async (request: FastifyRequest): Promise<void> => {
    // Any site that the owner visits can call 127.0.0.1. The Origin header names that site.
    const { origin, host } = request.headers;
    if (origin !== undefined && URL.parse(origin)?.host !== host && !allowed.includes(origin)) {
      throw new Refusal(
        403,
        "A page from another origin may not call this. See api.allowed_origins.",
      );
    }
    if (request.routeOptions.config.open || isSame(tokenIn(request), token.get())) return;
    throw new Refusal(
      401,
      `Send the header \`Authorization: Bearer <token>\`. \`${COMMAND} token\` prints it.`,
    );
  };
}

export function tokenIn({ headers, query, routeOptions }: FastifyRequest): string {
  const bearer = /^bearer +(.+)/i.exec(headers.authorization ?? "")?.[1];
  const inQuery = routeOptions.config.tokenInQuery ? Object(query).token : undefined;
  return String(bearer ?? headers["x-pickle-token"] ?? inQuery ?? "");
}

/** Compares in constant time. The time that `===` takes would show how much of a guess is right. */
export function isSame(first: string, second: string): boolean {
  return timingSafeEqual(hash("sha256", first, "buffer"), hash("sha256", second, "buffer"));
}
