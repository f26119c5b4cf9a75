// How a feature adds routes to the HTTP API. This imports only types from Fastify, so that
// a terminal chat never loads it.
import type { WebSocket } from "@fastify/websocket";
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Agents } from "../core/agent.ts";
import type { Services } from "../core/channel.ts";
import { describeError } from "../lib/errors.ts";

/** A route's zod schemas check its input, give its handler its types, and make the OpenAPI document. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export interface Serving extends Services {
  /** Masks the known secrets in a text. Every response body is masked without calling this. */
  scrub(text: string): string;
  /** Sends JSON. Returns false if the client has gone, or has been dropped for reading too slowly. */
  push(socket: WebSocket, value: unknown): boolean;
}

export type Routes = (api: Api, serving: Serving) => void | Promise<void>;

/** Loads routes when the API starts, so that a terminal chat pays nothing for them and their schemas. */
export function lazyRoutes(load: () => Promise<Routes>): Routes {
  return async (api, serving) => await (await load())(api, serving);
}

declare module "fastify" {
  interface FastifyContextConfig {
    /** The route needs no token. */
    open?: boolean;
    /** The token may come as `?token=`, for clients that cannot set a header. */
    tokenInQuery?: boolean;
  }
}

/** An error in the client's request, with a 4xx status. */
export class Refusal extends Error {
  readonly statusCode: number;
  /** The field that is at fault, such as `["body", "schedule"]`. */
  readonly loc?: string[];

  constructor(statusCode: number, message: string, loc?: string[]) {
    super(message);
    this.statusCode = statusCode;
    this.loc = loc;
  }
}

/** Returns the agent's id as its folder spells it, or throws a 422. */
export function knownAgent(agents: Agents, id: string, loc: string[]): string {
  try {
    return agents.load(id).id;
  } catch (error) {
    throw new Refusal(422, describeError(error), loc);
  }
}

export function onlyWebSocket(): never {
  throw new Refusal(426, "This is a WebSocket. Connect to it with a ws:// address.");
}
