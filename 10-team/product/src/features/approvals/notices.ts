// Tells the owner of each new request, whoever filed it. When the request ends, edits that message to
// show the outcome.

import { type Place, TERMINAL } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { API_PLATFORM, drawsRecord } from "../../core/origins.ts";
import { type Content, laneOf, post } from "../../core/outbox.ts";
import type { ApprovalItem } from "../../http/record.ts";
import type { Request } from "./collection/index.ts";
import { isFromGate } from "./held.ts";
import { answerIn, outcomeOf } from "./outcome.ts";
import type { Requests } from "./requests.ts";
import type { CardState } from "./shapes.ts";
import type { Webhook } from "./webhook.ts";
import { noticeOf, questionOf, withResponse } from "./wording.ts";

const CURSOR = "approvals:announced";
/** How long a turn may take from filing a request to storing its call. */
const FILING_MS = 10_000;
const RECORDED_AS: Partial<Record<CardState, ApprovalItem["state"]>> = {
  approved: "approved",
  rejected: "rejected",
  revised: "rejected",
  answered: "answered",
  read: "answered",
  expired: "expired",
};

export type Notices = ReturnType<typeof ownerNotifier>;

export function ownerNotifier(
  { options, store, outbox, home, limits, now, warn }: App,
  { collection, endings, heldFor, openCheck }: Requests,
  webhook: Webhook,
) {
  /** The chat in which each open request is shown. The lane is the request's id. */
  const shown = store.queue<Place>("shown");
  const startedAt = now().getTime();
  const isOpen = openCheck();

  /** Idempotent for each request. */
  async function announce(request: Request, ownChat?: Place): Promise<void> {
    const to = ownChat ?? home.place() ?? (options.chat ? TERMINAL : undefined);
    const posting = { id: noticeId(request.id), most: limits.waiting_messages };
    if (to && to.platform !== TERMINAL.platform) {
      await shown.add({ id: `approval:${request.id}:shown`, lane: request.id, data: to });
    }
    const asks = to?.platform === API_PLATFORM ? questionOf(request) : undefined;
    if (to) await post(outbox, to, { ...noticeOf(request), editable: true, asks }, posting);
    if (!(await webhook.add(request)) && !to) {
      warn(`Request ${request.id} is waiting, and there is no default chat to say so in.`);
    }
  }

  async function isShownIn(request: string, place: Place, messageId?: string): Promise<boolean> {
    if (place.platform === API_PLATFORM && !drawsRecord(messageId)) return false;
    return (await shown.waiting(request)).some(({ data }) => laneOf(data) === laneOf(place));
  }

  /** A platform that cannot edit is sent the outcome as a message, unless `onlyAsEdit` is set. */
  async function close(request: string, outcome: string, onlyAsEdit = false): Promise<void> {
    for (const job of await shown.waiting(request)) {
      const content =
        job.data.platform === API_PLATFORM
          ? await forRecord(request, outcome)
          : { text: outcome, concludes: { id: noticeId(request), onlyAsEdit } };
      await post(outbox, job.data, content, { id: `approval:${request}:outcome` });
      await shown.drop(job);
    }
  }

  /** The API's conversations show an outcome in their record, and are sent no message for it. */
  async function forRecord(id: string, outcome: string): Promise<Content> {
    const [request, ending] = [await collection.find(id), await endings.get(id)];
    const { standingOf } = await import("./cards.ts");
    const standing = request && standingOf(request, { ending }, now());
    const state = (standing && RECORDED_AS[standing.state]) ?? "withdrawn";
    const counts = request && state !== "withdrawn" && state !== "expired";
    const text = counts ? withResponse(outcome, request) : outcome;
    return {
      text,
      ends: { request: id, state },
      concludes: { id: noticeId(id), onlyAsEdit: true },
    };
  }

  /** Closes the requests that no session waits for, such as other programs'. */
  async function closeOthers(): Promise<void> {
    for (const { lane: id } of await shown.waiting()) {
      if (await heldFor(id)) continue;
      const request = await collection.find(id);
      if (!isOpen(id, request)) await close(id, outcomeOf(answerIn(request)));
    }
  }

  function mayBeFiling({ created_at }: Request): boolean {
    return Date.parse(created_at) >= Math.max(startedAt, now().getTime() - FILING_MS);
  }

  async function tick(): Promise<void> {
    const events = await collection.events({ after: (await store.get(CURSOR)) ?? 0, limit: 1000 });
    for (const { type, request_id } of events) {
      const request = type === "request.created" ? await collection.find(request_id) : undefined;
      if (request?.state !== "pending") continue;
      const waiting = await heldFor(request.id);
      if (waiting || !isFromGate(request)) await announce(request, waiting?.ownChat);
      // The agent's request has no held call, so an approval would do nothing. Wait, then cancel it.
      else if (mayBeFiling(request)) return;
      else await collection.cancel(request.id);
    }
    if (events.length > 0) await store.set(CURSOR, events.at(-1)?.id);
  }

  return { announce, isShownIn, close, closeOthers, tick };
}

function noticeId(request: string): string {
  return `approval:${request}:notice`;
}
