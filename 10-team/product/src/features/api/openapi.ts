// Builds the OpenAPI document from the routes' schemas. It is loaded when it is first asked for, so
// that an idle server does not hold the generator.

import swagger from "@fastify/swagger";
import Fastify, { type RouteOptions } from "fastify";
import {
  jsonSchemaTransform,
  serializerCompiler,
  validatorCompiler,
} from "fastify-type-provider-zod";
import { ownVersion } from "../../lib/installation.ts";
import { NAME } from "../../lib/name.ts";

export type Described = Pick<RouteOptions, "method" | "url" | "schema">;

/** The generator must see each route as it is added, so they are added again, to a server that never listens. */
export async function openApiDocument(routes: Described[]) {
  const copy = Fastify({ exposeHeadRoutes: false });
  copy.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler);
  await copy.register(swagger, {
    transform: jsonSchemaTransform,
    openapi: {
      openapi: "3.1.0",
      info: { title: NAME, version: ownVersion() },
      components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
      security: [{ token: [] }],
    },
  });
  for (const route of routes) copy.route({ ...route, handler() {} });
  await copy.ready();
  return copy.swagger();
}
