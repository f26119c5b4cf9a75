// The state of a call's item, which both its turn and the owner's approval can change.
import type { DeferredCall } from "../../../core/followers.ts";
import type { Edit } from "./edit.ts";
import { clipped } from "./entries.ts";
import { approvalId } from "./ids.ts";
import { isKind, isOpen, type NewItem, type Stored } from "./items.ts";

/** `item` is what the session says of a call. An outcome that the record already has is kept. */
export async function mergeCall(edit: Edit, item: NewItem, old?: Stored): Promise<NewItem> {
  if (isKind(old, "call")) {
    const isSettled = !isOpen(old) && old.content.state !== "unknown";
    if (isSettled || old.request) return { ...item, request: old.request, content: old.content };
  }
  const { content, request } = item;
  if (content.kind !== "call" || content.state !== "asked" || !request) return item;
  // The request may have been withdrawn a moment after it was filed.
  const card = await edit.get(approvalId(request));
  const isRefused = card && !isOpen(card) && !isApproved(card);
  return isRefused ? { ...item, content: { ...content, state: "refused" } } : item;
}

function isApproved(card: Stored): boolean {
  return isKind(card, "approval") && card.content.state === "approved";
}

/** Without `callId`, changes only the calls that are known to wait for the request. */
export async function changeDeferred(edit: Edit, change: DeferredCall, callId?: string) {
  const { request, state, output } = change;
  const open = (await edit.select({ isOpen: true })).filter((item) => isKind(item, "call"));
  const asked = open.filter((item) => item.request === request);
  // A program can approve a call before its turn has recorded that it waits.
  const early = open.filter((item) => !item.request && item.call === callId);
  for (const item of asked.length > 0 ? asked : early) {
    const content = { ...item.content, state, output: output && clipped(output) };
    edit.save({ ...item, request, content });
  }
}
