// A Messages API on loopback, for the real SDK to talk to. A test fails if it refuses a request.
import { hash, randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { blocksOf, refusalOf, sequence, signed, workspaceRefusal } from "./api-rules.ts";
import { serve } from "./serve.ts";

export const KEY = "sk-test-0123456789abcdef";
const MODELS = /^claude-(sonnet|opus|haiku)-(5-[56]|4-[56])$/;
const CACHE_MINIMUM = 512;
const CACHE_LOOKBACK = 20;
const MOST_REQUEST_BYTES = 32_000_000;
const REMARKS_AS_THINKING = /(sonnet|opus)-5-[56]$/;

export const text = (text) => ({ type: "text", text });
export const thinking = (thinking = "") => ({ type: "thinking", thinking });
/** What the model says just before a call. The newer models return it as a thinking block. */
export const remark = (text) => ({ type: "remark", text });
export const call = (name, input = {}, id = `toolu_${randomUUID()}`) => {
  return { type: "tool_use", id, name, input };
};

/**
 * `script` queues what the next requests get; once it runs out, they get "ok". An item is a text,
 * a list of blocks, a function from the request to an item, or an object:
 * - `{content, stop, details, model}`: a reply
 * - `{content, breakAt, by}`: a reply that, just before the first event or delta of the type
 *   `breakAt`, will "drop" the connection, "end" quietly, send an "error" or "hang"
 * - `{content, pauses}`: a reply whose stream waits for the promise `pauses[text]`, once its deltas
 *   have reached that text
 * - `{status, type, message, headers}`: an HTTP error
 *
 * Requests that learn come at no fixed point, so they are kept apart in `learning`, and get `learner`.
 *
 * Set `otherwise` to an item to use in place of "ok", and `window` to refuse larger requests.
 * `workspaces` maps a key to its workspace, or to a list if it is not scoped to one.
 */
export async function fakeApi(...script) {
  const cache = new Set();
  const api = {
    requests: [],
    headers: [],
    usage: [],
    refusals: [],
    overflows: 0,
    window: Number.POSITIVE_INFINITY,
    workspaces: {},
    otherwise: "ok",
    learning: [],
    learner: "[]",
    script: (...items) => script.push(...items),
    /** The text blocks of a request, as "role: text", without the notes of the time. */
    said: (index = -1) =>
      api.requests
        .at(index)
        .messages.flatMap(({ role, content }) =>
          blocksOf(content).flatMap((block) =>
            block.text && !block.text.startsWith("<time>") ? `${role}: ${block.text}` : [],
          ),
        ),
    /** The tool results in a request. */
    results: (index = -1) =>
      sequence(api.requests.at(index))
        .filter(({ block }) => block.type === "tool_result")
        .map(({ block: { content, is_error } }) => {
          return { text: content.map((inner) => inner.text).join(""), failed: is_error, content };
        }),
    system: (index = -1) => api.requests.at(index).system[0].text,
  };

  const url = await serve(async (request, response) => {
    const fail = (status, type, message, headers) => {
      response.writeHead(status, { "content-type": "application/json", ...headers });
      response.end(JSON.stringify({ type: "error", error: { type, message } }));
    };
    if (request.url !== "/v1/messages") return fail(404, "not_found_error", "Not found");
    const body = await json(request);
    const learns = body.system?.[0].text.startsWith("You keep an assistant's memory");
    (learns ? api.learning : api.requests).push(body);
    if (!learns) api.headers.push(request.headers);

    const key = request.headers["x-api-key"] ?? request.headers.authorization?.split(" ")[1];
    if (!key.startsWith(KEY)) return fail(401, "authentication_error", `invalid key ${key}`);
    const misplaced = workspaceRefusal(api.workspaces[key], request.headers);
    if (misplaced) return fail(...misplaced);
    if (request.headers["content-length"] > MOST_REQUEST_BYTES) {
      return fail(413, "request_too_large", "Request exceeds the maximum size");
    }
    if (!MODELS.test(body.model)) return fail(404, "not_found_error", `model: ${body.model}`);
    const refusal = refusalOf(body, request.headers);
    if (refusal) {
      api.refusals.push(refusal);
      return fail(400, "invalid_request_error", refusal);
    }

    const prefixes = prefixesOf(body);
    const size = prefixes.at(-1).tokens;
    if (size > api.window) {
      api.overflows++;
      return fail(
        400,
        "invalid_request_error",
        `prompt is too long: ${size} tokens > ${api.window} maximum`,
      );
    }

    const item = await scripted(learns ? api.learner : (script.shift() ?? api.otherwise), body);
    if (item.status)
      return fail(item.status, item.type ?? "api_error", item.message ?? "Failed", item.headers);
    const usage = usageOf(prefixes, cache);
    if (!learns) api.usage.push(usage);
    const content = item.content.map((block) => displayed(block, body));
    await stream(response, eventsOf(body, { ...item, content }, usage), item);
  });

  onTestFinished(() => expect(api.refusals, "requests that the API refused").toEqual([]));
  return Object.assign(api, { url, env: { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: url } });
}

async function scripted(item, body) {
  if (typeof item === "function") return scripted(await item(body), body);
  if (typeof item === "string") return { content: [text(item)] };
  return Array.isArray(item) ? { content: item } : item;
}

/** Unless `display` asks for it, a remark comes back with no text. */
function displayed(block, { model, thinking: settings }) {
  if (block.type !== "remark") return block;
  if (!REMARKS_AS_THINKING.test(model)) return text(block.text);
  return thinking(["updates", "summarized"].includes(settings?.display) ? block.text : "");
}

/** The request up to the end of each block. Moving a cache mark changes no hash. */
function prefixesOf(body) {
  let digest = body.model;
  let tokens = 0;
  return sequence(body).map(({ role, block }) => {
    const written = JSON.stringify({ ...block, cache_control: undefined });
    digest = hash("sha256", `${digest} ${role} ${written}`);
    tokens += Math.ceil(written.length / 4);
    return { digest, tokens, marked: block.cache_control && tokens >= CACHE_MINIMUM };
  });
}

function usageOf(prefixes, cache) {
  const marks = prefixes.filter(({ marked }) => marked);
  const reachable = prefixes.filter((_, index) =>
    prefixes.slice(index, index + CACHE_LOOKBACK).some(({ marked }) => marked),
  );
  const read = reachable.findLast(({ digest }) => cache.has(digest))?.tokens ?? 0;
  const kept = marks.at(-1)?.tokens ?? 0;
  for (const mark of marks) cache.add(mark.digest);
  return {
    input_tokens: prefixes.at(-1).tokens - kept,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: kept - read,
  };
}

function* eventsOf(body, item, usage) {
  const message = {
    id: "msg_1",
    type: "message",
    role: "assistant",
    model: item.model ?? body.model,
  };
  yield {
    type: "message_start",
    message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
  };
  yield { type: "ping" };
  for (const [index, block] of signed(body, item.content).entries()) {
    const [start, ...deltas] = piecesOf(block);
    yield { type: "content_block_start", index, content_block: start };
    for (const delta of deltas) yield { type: "content_block_delta", index, delta };
    yield { type: "content_block_stop", index };
  }
  const calling = item.content.some((block) => block.type === "tool_use");
  const stop_reason = item.stop ?? (calling ? "tool_use" : "end_turn");
  yield {
    type: "message_delta",
    delta: { stop_reason, stop_sequence: null, stop_details: item.details ?? null },
    usage: { output_tokens: Math.ceil(JSON.stringify(item.content).length / 4) },
  };
  yield { type: "message_stop" };
}

/** A block as it starts, then its deltas. */
function piecesOf(block) {
  const split = (whole) => whole.match(/.{1,7}/gsu) ?? [];
  switch (block.type) {
    case "text":
      return [
        { ...block, text: "", citations: null },
        ...split(block.text).map((text) => ({ type: "text_delta", text })),
      ];
    case "thinking":
      return [
        { ...block, thinking: "", signature: "" },
        ...split(block.thinking).map((thinking) => ({ type: "thinking_delta", thinking })),
        { type: "signature_delta", signature: block.signature },
      ];
    case "tool_use": {
      // A string stands for raw JSON, which may be cut off.
      const json = typeof block.input === "string" ? block.input : JSON.stringify(block.input);
      return [
        { ...block, input: {}, caller: { type: "direct" } },
        ...split(json).map((partial_json) => ({ type: "input_json_delta", partial_json })),
      ];
    }
    default:
      return [block];
  }
}

async function stream(response, events, { breakAt, by, pauses = {} }) {
  const frame = (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
  response.writeHead(200, { "content-type": "text/event-stream" });
  const waits = Object.entries(pauses);
  let frames = "";
  let said = "";
  for (const event of events) {
    if (breakAt && (event.type === breakAt || event.delta?.type === breakAt)) {
      if (frames) response.write(frames);
      if (by === "hang") return;
      if (by === "drop") return response.write(": \n\n", () => response.socket.end());
      const error = { type: "overloaded_error", message: "Overloaded" };
      return response.end(by === "error" ? frame({ type: "error", error }) : "");
    }
    frames += frame(event);
    said += event.delta?.text ?? "";
    if (waits.length > 0 && said.includes(waits[0][0])) {
      response.write(frames);
      frames = "";
      await waits.shift()[1];
    }
  }
  response.end(frames);
}
