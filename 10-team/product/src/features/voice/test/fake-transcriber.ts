// A server with OpenAI's /audio/transcriptions, on loopback. A test fails if it refuses a request.
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { serve } from "../../../../test/support/serve.ts";

const MOST_BYTES = 25 * 1024 * 1024;
const MODELS = ["gpt-transcribe", "whisper-1"];
/** The endings that OpenAI takes, each with how such a file begins. */
const FORMATS = {
  flac: /^fLaC/,
  mp3: /^(ID3|\xff)/,
  mp4: /^.{4}ftyp/s,
  m4a: /^.{4}ftyp/s,
  ogg: /^OggS/,
  wav: /^RIFF.{4}WAVEfmt /s,
  webm: /^.E\xdf\xa3/s,
};

/**
 * `script` queues what the next requests get; once it runs out, they get "Buy dill.". An item is a
 * text, `{status, body, headers}`, or a function that returns a promise of either.
 * `answer` takes a request that came to another server, and returns `{status, body}`.
 */
export async function fakeTranscriber({ key = "sk-speech-0123456789abcdef" } = {}) {
  const script = [];
  const refusals = [];
  const fake = { key, requests: [], script: (...items) => script.push(...items), answer };
  const error = (status, message) => ({ status, body: { error: { message } } });

  async function answer(request) {
    if (`${request.method} ${request.url}` !== "POST /v1/audio/transcriptions") {
      return error(404, "Not found");
    }
    const { authorization, "content-type": type } = request.headers;
    const body = new Response(await buffer(request), { headers: { "content-type": type } });
    const { file, ...fields } = Object.fromEntries(await body.formData());
    const bytes = Buffer.from(await file.arrayBuffer());
    const sent = { name: file.name, bytes, authorization, ...fields };
    fake.requests.push(sent);
    if (fake.key && authorization !== `Bearer ${fake.key}`) {
      return error(401, `Incorrect API key provided: ${authorization}`);
    }
    const refusal = refusalOf(sent, fields);
    if (refusal) {
      refusals.push(refusal);
      return error(400, refusal);
    }
    const next = script.shift() ?? "Buy dill.";
    const item = typeof next === "function" ? await next() : next;
    return typeof item === "string" ? { status: 200, body: { text: item } } : item;
  }

  const origin = await serve(async (request, response) => {
    const { status = 200, body, headers } = await answer(request);
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  onTestFinished(() => expect(refusals, "requests that the server refused").toEqual([]));
  const url = `${origin}/v1`;
  return Object.assign(fake, { url, settings: { api_base: url, api_key: key } });
}

function refusalOf({ name, bytes }, { model, response_format = "json", ...others }) {
  const start = FORMATS[name.split(".").at(-1)];
  if (!start) return `Unsupported file format ${name}`;
  if (!start.test(bytes.toString("latin1", 0, 16))) return "Audio file might be corrupted";
  if (bytes.length > MOST_BYTES) return "Maximum content size limit exceeded";
  if (!MODELS.includes(model)) return `The model ${model} does not exist`;
  if (response_format !== "json") return `response_format ${response_format} is not supported`;
  return Object.keys(others).map((field) => `Unknown field ${field}`)[0];
}
