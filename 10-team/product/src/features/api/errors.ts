// Turns an error into a response. A validation error names each wrong field.
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { Refusal } from "../../http/routes.ts";
import { describeError } from "../../lib/errors.ts";
import { excerpt, tooLarge } from "../../lib/text.ts";

const MOST_PROBLEMS = 20;
const PLACES: Record<string, string> = { querystring: "query", params: "path" };

export function errorHandler(log: (text: string) => void, maxBytes: number) {
  return (error: FastifyError, request: FastifyRequest, reply: FastifyReply) => {
    const problems = problemsIn(error);
    const status = problems ? 422 : (error.statusCode ?? 500);
    const reworded: Record<string, string> = {
      FST_ERR_CTP_BODY_TOO_LARGE: tooLarge("The body", maxBytes),
      FST_ERR_CTP_INVALID_MEDIA_TYPE:
        "Send JSON, with the header `Content-Type: application/json`.",
    };
    const text = reworded[error.code] ?? describeError(error);
    if (status >= 500) log(`${request.method} ${request.routeOptions.url} failed. ${text}`);
    if (status === 401) reply.header("www-authenticate", "Bearer");
    reply.type("application/json");

    // /api/v1 is compatible with Pickle's API, whose errors have another shape.
    if (request.url.startsWith("/api/v1/")) {
      const named = problems?.map(({ loc, msg }) => `${loc.join(".")}: ${msg}`).join("; ");
      return reply.code(problems ? 400 : status).send({ error: named ?? text });
    }
    return reply.code(status).send({ detail: problems ?? text });
  };
}

function problemsIn(error: FastifyError) {
  if (error instanceof Refusal) {
    return error.loc && [{ loc: error.loc, msg: error.message, type: "value_error" }];
  }
  if (/^FST_ERR_CTP_(INVALID|EMPTY)_JSON_BODY$/.test(error.code)) {
    return [{ loc: ["body"], msg: "is not valid JSON", type: "json_invalid" }];
  }
  const place = error.validationContext ?? "body";
  return error.validation
    ?.slice(0, MOST_PROBLEMS)
    .map(({ instancePath, message = "", keyword }) => {
      const loc = [PLACES[place] ?? place, ...instancePath.split("/").filter(Boolean)];
      return { loc, msg: excerpt(message, 300), type: keyword };
    });
}
