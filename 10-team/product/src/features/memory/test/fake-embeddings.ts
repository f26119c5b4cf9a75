// An `/embeddings` endpoint on loopback, which refuses what OpenAI's reference says it does. Its
// "model" knows a few subjects by their words, so it shows the wiring, and nothing about quality.
import { hash } from "node:crypto";
import { json } from "node:stream/consumers";
import { serve } from "../../../../test/support/serve.ts";

export const EMBEDDINGS_KEY = "emb-0123456789-abcdef";
const FIELDS = ["model", "input", "encoding_format", "dimensions", "user"];
const SUBJECTS = [/peanut|satay/i, /heron|bird/i, /locker/i];
const tokensIn = (text) => Math.ceil(text.length / 4);

function vectorOf(text, size) {
  const noise = hash("sha512", text, "buffer");
  const subject = SUBJECTS.findIndex((words) => words.test(text));
  const direction = hash("sha512", `${subject}`, "buffer");
  return Array.from(
    { length: size },
    (_, at) => (direction[at] - 128 + (noise[at] - 128) / 8) / 512,
  );
}

/** Set `status` to fail, `held` to a promise to be slow, and `most` for a smaller server's limits. */
export async function fakeEmbeddings() {
  const fake = {
    requests: [],
    /** Every text that has been given a vector. */
    embedded: [],
    size: 48,
    most: { texts: 2048, tokens: 8192 },
    status: undefined,
    held: undefined,
    location: undefined,
  };

  function refusalOf({ method, url, headers }, body) {
    if (method !== "POST" || url !== "/v1/embeddings")
      return [404, `Invalid URL (${method} ${url})`];
    if (headers.authorization !== `Bearer ${EMBEDDINGS_KEY}`) {
      return [401, `Incorrect API key provided: ${headers.authorization}`];
    }
    if (headers["content-type"] !== "application/json") return [400, "The body is not JSON."];
    const unknown = Object.keys(body).find((name) => !FIELDS.includes(name));
    if (unknown) return [400, `Unrecognized request argument supplied: ${unknown}`];
    if (!/^embed-\d$/.test(body.model)) return [404, `The model \`${body.model}\` does not exist.`];
    const texts = [body.input].flat();
    const isText = (text) => typeof text === "string" && text !== "" && text.isWellFormed();
    if (texts.length === 0 || texts.length > fake.most.texts || !texts.every(isText)) {
      return [400, "'$.input' is invalid."];
    }
    if (texts.some((text) => tokensIn(text) > fake.most.tokens)) {
      return [400, `This model's maximum context length is ${fake.most.tokens} tokens.`];
    }
    if (tokensIn(texts.join("")) > 300_000) return [400, "At most 300000 tokens per request."];
    return fake.status && [fake.status, "The server had an error."];
  }

  const url = await serve(async (request, response) => {
    const body = await json(request);
    fake.requests.push({ ...body, authorization: request.headers.authorization });
    await fake.held;
    if (fake.location) return response.writeHead(307, { location: fake.location }).end();
    const send = (status, value) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    const [status, message] = refusalOf(request, body) ?? [];
    if (status) return send(status, { error: { message, type: "invalid_request_error" } });

    const texts = [body.input].flat();
    fake.embedded.push(...texts);
    const data = texts.map((text, index) => {
      return { object: "embedding", index, embedding: vectorOf(text, fake.size) };
    });
    const tokens = tokensIn(texts.join(""));
    const usage = { prompt_tokens: tokens, total_tokens: tokens };
    // Only `index` says which text a vector is for.
    send(200, { object: "list", model: body.model, data: data.reverse(), usage });
  });
  const settings = { api_base: `${url}/v1`, api_key: EMBEDDINGS_KEY, model: "embed-1" };
  return Object.assign(fake, { settings });
}
