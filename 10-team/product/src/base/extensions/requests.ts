// The events around a model call: `context`, and those that see its HTTP body and headers.
import { isDeepStrictEqual } from "node:util";
import type { Item } from "../../../../src/core/context.ts";
import type { Turn } from "../../../../src/core/loop.ts";
import type { Message, Model } from "../../../../src/core/model.ts";
import { fromPiContent, fromPiMessage } from "../../compat/from-pi.ts";
import { piContext } from "../../compat/pi-session.ts";
import type { AgentMessage } from "../../compat/pi-types.ts";
import { buildRequest } from "../../engine/request.ts";
import type { Host } from "./host.ts";
import type { SessionScope } from "./sessions.ts";

const HTTP_EVENTS = [
  "before_provider_headers",
  "before_provider_request",
  "after_provider_response",
];
const CREDENTIALS = ["authorization", "x-api-key"];

export function wrapModel(host: Host, next: Model, turn: Omit<Turn, "model">): Model {
  const { session, sender, ui, signal, tools } = turn;
  const scope = { session, sender, ui, signal };
  return async (request, given) => {
    const isWatched = HTTP_EVENTS.some((type) => host.handles(type));
    const wrapFetch = (send: typeof fetch) => fetchThrough(host, scope, send);
    const stream = isWatched ? { ...given, wrapFetch } : given;
    if (request.purpose) return await next(request, stream);

    await host.sessions.drain(scope);
    const system = host.sessions.of(session).turn?.system ?? request.system;
    const context = () => turn.fitContext(session.context);
    const changed = host.handles("context")
      ? await changedContext(host, scope, context())
      : undefined;
    if (!changed && system === request.system) return await next(request, stream);
    // Rebuild the request, so that broken tool pairs are repaired and stale thinking is dropped.
    const edited = { llm: request.llm, context: changed ?? context() };
    return await next(buildRequest({ session: edited, system, tools }), stream);
  };
}

/** `context`. An unchanged message is sent byte for byte as it was, to keep the prompt cache. */
async function changedContext(
  host: Host,
  scope: SessionScope,
  context: Item[],
): Promise<Item[] | undefined> {
  const { session } = scope;
  const toPi = piContext(session, host.shapes(session));
  const originals = new Map<string, Message>();
  let shown = context.flatMap((item) => {
    const parts = toPi(item);
    if (parts.length === 1) originals.set(JSON.stringify(parts[0]), item.message);
    return parts;
  });

  async function itemOf(given: AgentMessage): Promise<Item> {
    const known = originals.get(JSON.stringify(given));
    return { id: "", message: known ?? (await messageOf(host.redacted(given, session))) };
  }

  let changed: Item[] | undefined;
  let copy = shown;
  function event() {
    copy = structuredClone(shown);
    return { messages: copy };
  }
  await host.emit("context", scope, event, async (result) => {
    const messages = result?.messages ?? copy;
    if (isDeepStrictEqual(messages, shown)) return;
    changed = await Promise.all(messages.map(itemOf));
    shown = messages;
  });
  return changed;
}

/** A summary, or one of Pi's custom messages, reaches the model as the user's words. */
async function messageOf(given: AgentMessage): Promise<Message> {
  const said = "summary" in given ? given.summary : Object(given).content;
  return (await fromPiMessage(given)) ?? { role: "user", content: await fromPiContent(said) };
}

function fetchThrough(host: Host, scope: SessionScope, send: typeof fetch): typeof fetch {
  return async (url, init) => {
    let headers = new Headers(init?.headers);
    // A handler that logs its headers must not log the key. It can still set another.
    const shown: Record<string, string | null> = Object.fromEntries(headers);
    for (const name of CREDENTIALS) delete shown[name];
    const headersEvent = () => ({ headers: shown });
    await host.emit("before_provider_headers", scope, headersEvent, () => {
      const changed = new Headers([...headers].filter(([name]) => CREDENTIALS.includes(name)));
      for (const [name, value] of Object.entries(shown)) {
        if (value === null) changed.delete(name);
        else changed.set(name, value);
      }
      headers = changed;
    });

    let body = String(init?.body);
    let payload: Record<string, unknown> = {};
    function event() {
      payload = JSON.parse(body);
      return { payload };
    }
    await host.emit("before_provider_request", scope, event, (result = payload) => {
      if (JSON.stringify(result) !== body)
        body = JSON.stringify(host.redacted(result, scope.session));
    });

    const response = await send(url, { ...init, headers, body });
    const answer = { status: response.status, headers: Object.fromEntries(response.headers) };
    await host.emit("after_provider_response", scope, answer);
    return response;
  };
}
