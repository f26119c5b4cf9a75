// Makes one call through OpenAI's SDK. If the server refuses a setting, adapts it and calls again.
import { isDeepStrictEqual } from "node:util";
import { APIError, OpenAI } from "openai";
import type { Llm, Model, ModelRequest, Reply, Stream } from "../../../src/core/model.ts";
import { isMap } from "../lib/json.ts";
import { apiKeyOf, baseUrl } from "./connection.ts";
import { changesAfter, type Dialect, dialectOf } from "./openai-dialect.ts";
import { explain, failureIn, ServerError, StalledError } from "./openai-errors.ts";
import { ChatDraft } from "./openai-reply.ts";
import { chatRequest } from "./openai-request.ts";
import { ResponsesDraft } from "./responses-reply.ts";
import { responsesRequest } from "./responses-request.ts";

/** The same as the timeout of Node's fetch, which a server's keep-alive comments would reset. */
const STALL_MINUTES = 5;
const MOST_ADAPTATIONS = 6;

/** Dialects that worked after being adapted, by server and model. */
const learned = new Map<string, Dialect>();

export const callOpenai: Model = async (request, stream) => {
  const { llm } = request;
  const client = clientFor(llm, stream.wrapFetch?.(fetch));
  const key = JSON.stringify([llm.wanted, llm.api_base, llm.model]);
  let dialect = learned.get(key) ?? dialectOf(llm);

  for (let adaptations = 0; ; adaptations++) {
    try {
      const reply = await attempt(client, request, dialect, stream);
      if (adaptations > 0) learned.set(key, dialect);
      return reply;
    } catch (error) {
      stream.signal.throwIfAborted();
      // Adapt only after an HTTP error. After a mid-stream error, part of a reply has been shown.
      const isRefusal = error instanceof APIError && error.status !== undefined;
      const adapted = { ...dialect, ...(isRefusal && changesAfter(failureIn(error), llm)) };
      const isSame = isDeepStrictEqual(bodyOf(request, adapted), bodyOf(request, dialect));
      if (isSame || adaptations === MOST_ADAPTATIONS) throw explain(error, request, dialect);
      dialect = adapted;
    }
  }
};

function clientFor(llm: Llm, send = fetch): OpenAI {
  const apiKey = apiKeyOf(llm);
  const headers = { authorization: `Bearer ${apiKey}`, "content-type": "application/json" };
  return new OpenAI({
    apiKey,
    baseURL: baseUrl(llm).href.replace(/(\/chat\/completions|\/responses)?\/?$/, ""),
    // Replaces all headers: the SDK adds some from OPENAI_* variables, which other hosts must not see.
    fetch: (url, init) => send(url, { ...init, headers }),
    logLevel: "off",
    maxRetries: 0,
  });
}

function bodyOf(request: ModelRequest, dialect: Dialect) {
  return (dialect.api === "chat" ? chatRequest : responsesRequest)(request, dialect);
}

/** Puts a reply together from the parts of a stream. */
interface Draft<Part> {
  add(part: Part): void;
  /** For a server that ignores `stream`, and answers with one JSON object. */
  addWhole(answer: Record<string, unknown>): void;
  toReply(): Reply;
}

async function attempt(
  client: OpenAI,
  request: ModelRequest,
  dialect: Dialect,
  stream: Stream,
): Promise<Reply> {
  const stall = new AbortController();
  const timer = setTimeout(() => {
    stall.abort(new StalledError(`nothing came for ${STALL_MINUTES} minutes`));
  }, STALL_MINUTES * 60_000);
  const signal = AbortSignal.any([stream.signal, stall.signal]);

  async function read<Part>(
    { data, response }: { data: AsyncIterable<Part>; response: Response },
    draft: Draft<Part>,
  ): Promise<Reply> {
    if (response.headers.get("content-type")?.startsWith("application/json")) {
      const answer: unknown = await response.json();
      if (!isMap(answer)) throw new ServerError(answer);
      if (answer.error) throw new ServerError(answer.error);
      draft.addWhole(answer);
    } else {
      for await (const part of data) {
        timer.refresh();
        draft.add(part);
      }
    }
    // The SDK ends an aborted stream as if it were complete.
    signal.throwIfAborted();
    return draft.toReply();
  }

  try {
    if (dialect.api === "chat") {
      const call = client.chat.completions.create(chatRequest(request, dialect), { signal });
      return await read(await call.withResponse(), new ChatDraft(request.llm, stream.onDelta));
    }
    const call = client.responses.create(responsesRequest(request, dialect), { signal });
    return await read(await call.withResponse(), new ResponsesDraft(request.llm, stream.onDelta));
  } catch (error) {
    throw stall.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
  }
}
