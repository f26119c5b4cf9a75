// The agent's own requests. Each is a file in the collection, and a held call in the server's store.

import { join } from "node:path";
import type { Origin } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { isMap } from "../../lib/json.ts";
import { InboxError, openCollection, type Request } from "./collection/index.ts";
import { requestEndings } from "./endings.ts";
import { type Held, isFromGate } from "./held.ts";
import { howToAnswer, scopesOf } from "./wording.ts";

export const NOT_ADMITTED = "Whoever asked for it is no longer admitted.";

export type Requests = ReturnType<typeof openRequests>;

export function openRequests({ workspace, store, engine, people, limits, now, warn }: App) {
  const collection = openCollection(join(workspace, "approvals"), { limits, now, warn });
  /** No worker takes from this queue. An entry is dropped once its session has been woken. */
  const held = store.queue<Held>("held");
  const endings = requestEndings(store);

  async function heldFor(request: string): Promise<Held | undefined> {
    return (await held.waiting()).find(({ data }) => data.request === request)?.data;
  }

  function whyCancelled(from: Origin): string | undefined {
    return engine.hooks().whyCancelled(from) ?? (people.roleOf(from) ? undefined : NOT_ADMITTED);
  }

  /** Why a request can no longer be answered. Other programs' requests never expire. */
  async function whyClosed(request: Request): Promise<string | undefined> {
    if (!isFromGate(request) || request.state === "answered") return undefined;
    // A plain chat cannot see the server's store, so it uses the copy in the request.
    const copy = isMap(request.metadata.from) ? Object(request.metadata.from) : undefined;
    const from: Origin | undefined = (await heldFor(request.id))?.from ?? copy;
    const reason = from && whyCancelled(from);
    if (reason) return `That request is withdrawn, and nothing will run. ${reason}`;
    const isOverdue = Date.parse(request.due_at ?? "") < now().getTime();
    return isOverdue ? "That request has expired. Ask for the thing again." : undefined;
  }

  /** Throws if an answer would have no effect, so that nobody is told "Approved" in vain. */
  async function checkAnswer(request: Request, { scope }: Record<string, unknown>): Promise<void> {
    const reason = await whyClosed(request);
    if (reason) throw new InboxError("conflict", reason);
    const isOffered = !scope || Object.hasOwn(scopesOf(request), String(scope).toLowerCase());
    if (isOffered || !isFromGate(request)) return;
    throw new InboxError("invalid", `That request does not offer that. ${howToAnswer(request)}`);
  }

  /** Returns a check to poll. A missing file counts as open once, since an editor may be saving it. */
  function openCheck() {
    const missing = new Set<string>();
    return (id: string, request: Request | undefined): boolean => {
      const wasMissing = missing.delete(id);
      if (request) return request.state === "pending";
      if (!wasMissing) missing.add(id);
      return !wasMissing;
    };
  }

  return { collection, held, endings, heldFor, whyCancelled, whyClosed, checkAnswer, openCheck };
}
