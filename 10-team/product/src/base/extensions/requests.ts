// What extensions may do to a request: its prompt and messages, and then its bytes and headers.
import { isDeepStrictEqual } from "node:util";
import type { Item } from "../../../../src/core/context.ts";
import type { Turn } from "../../../../src/core/loop.ts";
import type { Message, Model } from "../../../../src/core/model.ts";
import { fromPiContent, fromPiMessage } from "../../compat/from-pi.ts";
import { piContext } from "../../compat/pi-session.ts";
import type { AgentMessage } from "../../compat/pi-types.ts";
import { buildRequest } from "../../engine/request.ts";
import type { Host } from "./host.ts";
import type { InSession } from "./visits.ts";

const ON_THE_WIRE = [
  "before_provider_headers",
  "before_provider_request",
  "after_provider_response",
];
const CREDENTIALS = ["authorization", "x-api-key"];

export function wrapModel(host: Host, next: Model, turn: Omit<Turn, "model">): Model {
  const { session, sender, ui, signal, tools } = turn;
  const scope = { session, sender, ui, signal };
  return async (request, given) => {
    const isWatched = ON_THE_WIRE.some((type) => host.handles(type));
    const wrapFetch = (send: typeof fetch) => fetchThrough(host, scope, send);
    const stream = isWatched ? { ...given, wrapFetch } : given;
    if (request.purpose) return await next(request, stream);

    await host.visits.caughtUp(scope);
    const system = host.visits.of(session).turn?.system ?? request.system;
    const changed = host.handles("context") ? await changedContext(host, scope) : undefined;
    if (!changed && system === request.system) return await next(request, stream);
    // Built again, and not patched: it is repaired, and its thinking is held to what is really sent.
    const context = changed ?? session.context;
    return await next(
      buildRequest({ session: { llm: request.llm, context }, system, tools }),
      stream,
    );
  };
}

/** `context`. A message that comes back as it went is the original, byte for byte. */
async function changedContext(host: Host, scope: InSession): Promise<Item[] | undefined> {
  const { session } = scope;
  const toPi = piContext(session, host.shapes(session));
  const originals = new Map<string, Message>();
  let shown = session.context.flatMap((item) => {
    const parts = toPi(item);
    if (parts.length === 1) originals.set(JSON.stringify(parts[0]), item.message);
    return parts;
  });

  async function itemOf(given: AgentMessage): Promise<Item> {
    const known = originals.get(JSON.stringify(given));
    return { id: "", message: known ?? (await messageOf(host.filtered(given, session))) };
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

function fetchThrough(host: Host, scope: InSession, send: typeof fetch): typeof fetch {
  return async (url, init) => {
    let headers = new Headers(init?.headers);
    // A handler that logs its headers must not log the key. It can still set another.
    const shown: Record<string, string | null> = Object.fromEntries(headers);
    for (const name of CREDENTIALS) delete shown[name];
    await host.emit(
      "before_provider_headers",
      scope,
      () => ({ headers: shown }),
      () => {
        const kept = [...headers].filter(([name]) => CREDENTIALS.includes(name));
        const changed = new Headers(kept);
        for (const [name, value] of Object.entries(shown)) {
          if (value === null) changed.delete(name);
          else changed.set(name, value);
        }
        headers = changed;
      },
    );

    let body = String(init?.body);
    let payload: Record<string, unknown> = {};
    function event() {
      payload = JSON.parse(body);
      return { payload };
    }
    await host.emit("before_provider_request", scope, event, (result = payload) => {
      if (JSON.stringify(result) !== body)
        body = JSON.stringify(host.filtered(result, scope.session));
    });

    const response = await send(url, { ...init, headers, body });
    const { status } = response;
    const answer = () => ({ status, headers: Object.fromEntries(response.headers) });
    await host.emit("after_provider_response", scope, answer);
    return response;
  };
}
