// Records what the outbox sends to a conversation: notices, files, jobs' results and approval requests.
import type { Job } from "../../../../../src/core/queue.ts";
import type { App } from "../../../base/app.ts";
import type { EntryRef, Outgoing } from "../../../core/outbox.ts";
import type { Content, NoticeItem } from "../../../http/record.ts";
import { changeDeferred } from "./calls.ts";
import type { Edit } from "./edit.ts";
import type { Files } from "./files.ts";
import { approvalId, entryKey, messageIdOf, postedId, unreadId } from "./ids.ts";
import { isKind } from "./items.ts";
import { endWait } from "./messages.ts";
import { addStoredTurn } from "./snapshot.ts";

type Text = Extract<Outgoing, { text: string }>;

/** Idempotent, since each message is seen when it is posted and at each attempt to send it. */
export async function recordOutgoing(
  app: App,
  files: Files,
  edit: Edit,
  { id, data }: Job<Outgoing>,
) {
  if ("file" in data) {
    const { name, base64 } = data.file;
    return await addOnce(edit, postedId(id), () => {
      return { kind: "file", file: files.save(name, Buffer.from(base64, "base64")) };
    });
  }
  const { text, buttons, about, asks, ends, job, entry, isCommandError = false } = data;
  const failed = Boolean(about?.failed) || id.endsWith(":refusal");
  if (asks) {
    const card = { ...asks, kind: "approval", state: "pending" } as const;
    await addOnce(edit, approvalId(asks.request), () => card);
  } else if (ends) {
    await endApproval(edit, ends, text);
  } else if (job) {
    if (await edit.get(postedId(id))) return;
    const content = { kind: "job", job: job.id, name: job.name, text, failed } as const;
    edit.append({ id: postedId(id), session: about?.session, content });
  } else if (entry) {
    await addAnswer(app, edit, entry, data);
  } else {
    const notice = { kind: "notice", text, failed: failed || isCommandError, buttons } as const;
    await addNotice(edit, id, notice, failed);
  }
}

/** A notice may be all the answer that a message gets, as for a command or a refusal. */
async function addNotice(edit: Edit, job: string, content: NoticeItem, isDropped: boolean) {
  const message = messageIdOf(edit.source, job);
  const id = message && job.endsWith(":files") ? unreadId(message) : postedId(job);
  if (await edit.get(id)) return;
  if (message && /:(reply|refusal)$/.test(job)) {
    await endWait(edit, message, isDropped ? "It never reached the agent." : undefined);
  }
  edit.appendHere({ id, content });
}

async function addOnce(edit: Edit, id: string, content: () => Content): Promise<void> {
  if (!(await edit.get(id))) edit.appendHere({ id, content: content() });
}

async function endApproval(edit: Edit, ends: NonNullable<Text["ends"]>, outcome: string) {
  const { request, state } = ends;
  const id = approvalId(request);
  const card = await edit.get(id);
  // If the outcome has overtaken the question, this keeps the question from being added.
  if (!card) edit.appendHere({ id, content: { kind: "removed" } });
  if (isKind(card, "approval") && card.content.state === "pending") {
    edit.save({ ...card, content: { ...card.content, state, outcome } });
  }
  if (state !== "approved") await changeDeferred(edit, { request, state: "refused" });
}

/** A turn records its own replies, unless it has failed to, or an `output` hook may change them. */
async function addAnswer(app: App, edit: Edit, entry: EntryRef, { text, buttons, about }: Text) {
  const id = entryKey(entry);
  if (about?.session && !(await edit.get(id)))
    await addStoredTurn(app, edit, about.session, entry.id);
  const [reply, problem] = [await edit.get(id), await edit.get(`${id}:problem`)];
  if (isKind(problem, "notice")) {
    if (buttons) edit.save({ ...problem, content: { ...problem.content, buttons } });
    return;
  }
  // An item that has lost its entry belongs to a session that has been deleted.
  const isWithheld = isKind(reply, "removed") && reply.entry && app.engine.hooks().filtersOutput();
  if (reply && !isWithheld) return;

  const { undoable } = edit.head;
  const changedFiles = undoable?.item === id ? undoable.buttons : undefined;
  const content: Content = about?.failed
    ? { kind: "notice", text, failed: true, buttons }
    : { kind: "reply", text, state: "whole", changedFiles };
  if (reply) edit.save({ ...reply, content });
  else edit.appendHere({ id: about?.failed ? `${id}:problem` : id, content });
}
