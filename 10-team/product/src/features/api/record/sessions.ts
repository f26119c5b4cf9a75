// Keeps a record in step with its conversation's session: as it grows, moves or is deleted.
import { isDeepStrictEqual } from "node:util";
import { stopsOwnTurn } from "../../../core/stopping.ts";
import { count } from "../../../lib/text.ts";
import { mergeCall } from "./calls.ts";
import type { Edit } from "./edit.ts";
import { itemsFor, type MessageEntry, type Reading } from "./entries.ts";
import { dividerId, unreadId } from "./ids.ts";
import { isKind, isOpen, type NewItem, type Stored } from "./items.ts";

/** How many of a session's messages are added at once, as when it is resumed. */
const MOST_MESSAGES = 2000;
/** How far back to look for the /stop that ended a reply. */
const RECENT_ITEMS = 20;
/** No entry has this id. */
const NO_BRANCH = "-";

/** A session at one moment. */
export interface Snapshot extends Reading {
  agent: { id: string; name: string };
  /** The messages of its current branch. */
  branch: MessageEntry[];
  /** The id of the message that is being answered. */
  message?: string;
}

/** Idempotent, and it adds whatever an earlier failure or a crash has left out. */
export async function followSession(edit: Edit, snapshot: Snapshot): Promise<void> {
  const { head } = edit;
  const { branch, session } = snapshot;
  const known = branch.findLastIndex(({ id }) => id === head.entry);
  const hasOnlyGrown = session === head.session && (known !== -1 || !head.entry);
  if (hasOnlyGrown) await addEntries(edit, snapshot, known);
  else await move(edit, snapshot);
  head.session = session;
  head.agent = snapshot.agent.id;
  if (branch.length > 0) head.entry = branch.at(-1)?.id;
  else delete head.entry;
}

/** Adds the entries from the index `known` on, at the end of the record. */
export async function addEntries(edit: Edit, snapshot: Snapshot, known: number): Promise<void> {
  const { branch } = snapshot;
  // Results change the items of their calls, so start from the reply that made the calls.
  const reply = branch.findLastIndex(({ message }, at) => at <= known && message.role !== "user");
  const items = await itemsFor(branch.slice(Math.max(reply, 0)).slice(-MOST_MESSAGES), snapshot);
  const stored = await storedFor(edit, items);
  for (const item of items) {
    const old = stored.get(item.id);
    const merged = await merge(edit, item, old);
    const isTaken = isKind(old, "message") && old.entry !== item.entry;
    if (!old || isTaken) edit.append(merged);
    else if (!isDeepStrictEqual(merged.content, old.content)) edit.save({ ...old, ...merged });
    if (isTaken && old.content.files.length > 0) await moveDown(edit, unreadId(item.id));
    if (!old && isStoppedReply(item)) await moveStopDown(edit);
  }
  if (branch.length > 0) edit.head.latest = branch.at(-1)?.id;
}

/** The conversation has gone to another session, or to another branch of its own. */
async function move(edit: Edit, snapshot: Snapshot): Promise<void> {
  const { branch, session } = snapshot;
  const isSwitch = session !== edit.head.session;
  const wanted = await itemsFor(branch.slice(-MOST_MESSAGES), snapshot);
  const stored = await storedFor(edit, wanted);
  const order = new Map(branch.map(({ id }, at) => [id, at]));
  // A fork takes over the items that it shares with the original, as a new branch would.
  const related = new Set([session, ...[...stored.values()].flatMap((item) => item.session ?? [])]);

  const shown = new Map<string, NewItem>();
  for (const item of wanted) shown.set(item.id, await merge(edit, item, stored.get(item.id)));
  for (const each of related) {
    for (const item of await edit.select({ session: each })) {
      if (shown.has(item.id) || item.hidden === "unsent") continue;
      const isOnBranch = item.entry ? order.has(item.entry) : each === session;
      if (item.id === snapshot.message) {
        if (!isSwitch) edit.save({ ...item, entry: branch.at(-1)?.id });
      } else if (staysInPlace(item)) {
        if (item.hidden && isOnBranch) edit.save({ ...item, hidden: undefined });
      } else if (isOnBranch) {
        shown.set(item.id, { ...item, session, hidden: undefined });
        stored.set(item.id, item);
      } else if (!item.hidden && !outlastsItsBranch(item)) {
        edit.save({ ...item, hidden: "branch" });
      }
    }
  }

  const indexOf = ({ entry = "" }: NewItem) => order.get(entry) ?? -1;
  const items = [...shown.values()].sort((first, second) => indexOf(first) - indexOf(second));
  if (isSwitch) {
    await detachCommand(edit, snapshot.message);
    await addDivider(edit, snapshot);
  }
  const keepsPlaces = !isSwitch && items.every(({ id }) => stored.has(id));
  for (const item of items) {
    const old = stored.get(item.id);
    if (isSwitch && item.content.kind === "session") continue;
    if (!old || !keepsPlaces) edit.append(item);
    else if (old.hidden) edit.save({ ...old, ...item });
  }
  if (branch.length > 0) edit.head.latest = branch.at(-1)?.id;
}

async function storedFor(edit: Edit, items: NewItem[]): Promise<Map<string, Stored>> {
  const found = await edit.select({ ids: items.map(({ id }) => id) });
  return new Map(found.map((item) => [item.id, item]));
}

/** The record knows more than the session: how a message was typed, and what an approved call did. */
async function merge(edit: Edit, item: NewItem, old?: Stored): Promise<NewItem> {
  const shown = { ...item, hidden: undefined };
  if (item.content.kind === "call") return await mergeCall(edit, shown, old);
  if (!old || isKind(old, "removed")) return shown;
  if (!isKind(old, "message")) return { ...shown, content: old.content };
  const { reason: _reason, ...typed } = old.content;
  return { ...shown, time: old.time, content: { ...typed, state: "taken" } };
}

/** A job's result has its run's session, and a waiting message is for whichever session comes. */
function staysInPlace(item: Stored): boolean {
  return isKind(item, "job") || (isKind(item, "message") && isOpen(item));
}

/** Going back takes away neither a file that was sent, nor a question that can still be answered. */
function outlastsItsBranch(item: Stored): boolean {
  return isKind(item, "file") || (isKind(item, "approval") && isOpen(item));
}

/** Takes the command that left a session off that session's branch, so that it does not come back. */
async function detachCommand(edit: Edit, id: string | undefined): Promise<void> {
  const command = id ? await edit.get(id) : undefined;
  if (command && !isOpen(command)) edit.save({ ...command, entry: NO_BRANCH });
}

async function addDivider(edit: Edit, { session, agent, branch }: Snapshot): Promise<void> {
  const { head } = edit;
  // A session with no message is not stored, so after a restart another takes its place.
  const isSameBlank = !head.entry && branch.length === 0 && head.agent === agent.id;
  const isCut = branch.length > MOST_MESSAGES;
  if (isSameBlank || (!head.session && !isCut)) return;
  const rest = isCut ? `, from its last ${count(MOST_MESSAGES, "message")}` : "";
  const text = `${branch.length === 0 ? "New session" : "Continuing a session"} with ${agent.name}`;
  edit.append({ id: dividerId(session), session, content: { kind: "session", text: text + rest } });
}

async function moveDown(edit: Edit, id: string): Promise<void> {
  const item = await edit.get(id);
  if (item) edit.append(item);
}

function isStoppedReply({ content }: NewItem): boolean {
  return content.kind === "reply" && content.state === "stopped";
}

/** /stop is answered before the turn ends, but the reply that it cut short was written before it. */
async function moveStopDown(edit: Edit): Promise<void> {
  const recent = await edit.select({ before: Number.MAX_SAFE_INTEGER, most: RECENT_ITEMS });
  const since = recent.filter(({ entry }) => entry === edit.head.entry);
  const at = since.findIndex((item) => isKind(item, "message") && stopsOwnTurn(item.content.text));
  for (const item of at === -1 ? [] : since.slice(at)) edit.append(item);
}

/** Erases a deleted session's words. The files that the agent sent in it stay. */
export async function forgetSession(edit: Edit, session: string): Promise<void> {
  const isCurrent = session === edit.head.session;
  for (const item of await edit.select({ session })) {
    const { id, position, revision, time } = item;
    const isWaiting = isKind(item, "message") && item.content.state === "waiting";
    const stays = outlastsItsBranch(item) || isWaiting;
    // The divider of the current session now marks the start of the one that takes its place.
    if (stays || (isCurrent && isKind(item, "session"))) edit.save({ ...item, session: undefined });
    else edit.save({ id, position, revision, time, content: { kind: "removed" } });
  }
  if (isCurrent) delete edit.head.entry;
}
