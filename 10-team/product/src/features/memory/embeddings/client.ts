// One request to an OpenAI-style `/embeddings` endpoint.

import * as z from "zod";
import type { Env } from "../../../lib/env.ts";
import { rootCause } from "../../../lib/errors.ts";
import { parseJson } from "../../../lib/json.ts";
import { redact } from "../../../lib/secrets.ts";
import { count, excerpt } from "../../../lib/text.ts";
import type { EmbeddingSettings } from "../settings.ts";

const OPENAI = "https://api.openai.com";
const TIMEOUT_SECONDS = 60;

const reply = z.object({
  // Some servers leave out an index of 0.
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
  usage: z.object({ total_tokens: z.number() }).optional().catch(undefined),
});

/** The server answered, but not with success. */
export class StatusError extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** OpenAI's key goes only to OpenAI. */
export function keyOf({ api_base, api_key }: EmbeddingSettings, env: Env): string | undefined {
  const isOpenAis = new URL(api_base).origin === OPENAI && !env.OPENAI_BASE_URL;
  return api_key || (isOpenAis ? env.OPENAI_API_KEY : undefined);
}

/** Returns a vector for each text, in order. Its errors name the host, and never the key. */
export async function requestVectors(
  settings: EmbeddingSettings,
  env: Env,
  texts: string[],
  signal?: AbortSignal,
) {
  const url = new URL(settings.api_base);
  url.pathname = url.pathname.replace(/(\/embeddings)?\/*$/, "/embeddings");
  const key = keyOf(settings, env);
  const quoted = (text: string) => excerpt(redact(text, key ? [key] : []), 200);
  const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);

  async function post() {
    const response = await fetch(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: JSON.stringify({
        model: settings.model,
        input: texts.map((text) => text.toWellFormed()),
      }),
      // Neither the key nor the notes may follow a redirect to another server.
      redirect: "manual",
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    return { status: response.status, text: await response.text() };
  }

  const { status, text } = await post().catch((error) => {
    if (timeout.aborted)
      throw new Error(`${url.host} did not answer in ${TIMEOUT_SECONDS} seconds.`);
    throw new Error(`${url.host} cannot be reached (${quoted(rootCause(error))}).`);
  });
  const body = parseJson(text);
  if (status >= 300) {
    const { error, message } = Object(body);
    const said =
      status < 400
        ? "a redirect, which is not followed"
        : (error?.message ?? error ?? message ?? text);
    throw new StatusError(`${url.host} answered ${status}: ${quoted(String(said))}`, status);
  }

  const { data = [], usage } = reply.safeParse(body).data ?? {};
  const byIndex = new Map(data.map(({ index, embedding }, at) => [index ?? at, embedding]));
  const vectors = texts.map((_, at) => byIndex.get(at) ?? []);
  if (vectors.some(({ length }) => length === 0 || length !== vectors[0]?.length)) {
    throw new Error(
      `${url.host} did not answer with ${count(texts.length, "embedding")} of one size.`,
    );
  }
  return { vectors, tokens: usage?.total_tokens };
}
