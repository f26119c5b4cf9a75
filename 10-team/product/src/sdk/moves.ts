// The methods that act on a whole session: new, switch, fork, compact and export.
import { basename, isAbsolute, resolve } from "node:path";
import type { Caller } from "../../../src/core/loop.ts";
import type { Session } from "../../../src/core/session.ts";
import type { CompactionResult } from "../compat/pi-types.ts";
import { CancelledError, type Change } from "../core/changes.ts";
import { typedIn } from "../core/message-text.ts";
import { copyOfBranch } from "../core/session-tree.ts";
import type { Conversation } from "./conversation.ts";
import type { Turns } from "./turns.ts";
import type { AgentSession } from "./types.ts";

type Moves = "newSession" | "switchSession" | "fork" | "compact" | "exportToHtml";

export function moves(chat: Conversation, turns: Turns): Pick<AgentSession, Moves> {
  const { sessions, extensions, engine } = chat.app;

  async function isCancelled(change: Change): Promise<boolean> {
    try {
      await extensions.before(chat.session, change);
      return false;
    } catch (error) {
      if (error instanceof CancelledError) return true;
      throw error;
    }
  }

  /** Takes a session that is already open, so that a wrong id fails before the running turn is stopped. */
  async function moveTo(session: Session) {
    if (chat.closed) await session.log.close();
    chat.mustBeOpen();
    turns.clear();
    turns.interrupt();
    await chat.enqueue(() =>
      extensions.move(chat.session, session).then(() => chat.moveTo(session)),
    );
    if (!chat.closed) await extensions.enter(session);
    await turns.idle();
    return { cancelled: false };
  }

  async function compact(focus: string, caller: Caller): Promise<CompactionResult> {
    let end: { result?: CompactionResult; errorMessage?: string } = {};
    const emit: Caller["emit"] = (event) => {
      if (event.type === "compaction_end") end = event;
      caller.emit(event);
    };
    const line = `/compact ${focus}`;
    const outcome = await engine.commands.dispatch(line, chat.session, { ...caller, emit });
    if (end.result) return end.result;
    throw new Error(end.errorMessage ?? outcome?.text);
  }

  return {
    async newSession({ parentSession } = {}) {
      if (await isCancelled({ type: "switch", reason: "new" })) return { cancelled: true };
      const { agent, choices } = chat.session;
      const session = await sessions.create(agent.id, [], parentSession);
      await session.choose(choices);
      return await moveTo(session);
    },

    async switchSession(wanted) {
      if (!wanted) throw new Error("The session id is empty. Give one.");
      const id = /[/\\]|\.jsonl$/.test(wanted) ? resolve(wanted) : wanted;
      // The current session may have no file yet, and is locked if it has.
      const isHere =
        basename(id, ".jsonl") === chat.session.id ||
        (await chat.app.sessionStore.read(id)).header.id === chat.session.id;
      if (isHere) return { cancelled: false };
      if (await isCancelled({ type: "switch", reason: "resume", target: id }))
        return { cancelled: true };
      const session = await sessions.open({ session: id });
      if (isAbsolute(id)) chat.paths.set(session.id, id);
      return await moveTo(session);
    },

    async fork(entryId, { position = "before" } = {}) {
      const { id, agent, log } = chat.session;
      const entry = log.entries.find((each) => each.id === entryId);
      if (!entry) throw new Error(`This session has no entry ${entryId}.`);
      const asked = chat.shapes().entries(entry).at(-1);
      const isQuestion = asked?.type === "message" && asked.message.role === "user";
      if (position === "before" && !isQuestion) {
        throw new Error(`The entry ${entryId} is not a message of the user's. Choose one that is.`);
      }
      if (await isCancelled({ type: "fork", entryId, position })) return { cancelled: true };
      const entries = copyOfBranch(log.entries, position === "at" ? entry.id : entry.parentId);
      const moved = await moveTo(await sessions.create(agent.id, entries, id));
      const takenBack = position === "before" && entry.type === "message";
      return { ...moved, selectedText: takenBack ? typedIn(entry.message) : undefined };
    },

    async compact(focus = "") {
      chat.mustBeOpen();
      turns.interrupt();
      return await chat.enqueue((caller) => compact(focus, caller));
    },

    async exportToHtml(outputPath = `session-${chat.session.id.slice(0, 8)}.html`) {
      const file = resolve(chat.session.cwd, outputPath);
      if (!/\.html?$/i.test(file)) throw new Error("End the name in .html.");
      await chat.command(`/export ${file}`, chat.callerWith(AbortSignal.abort()));
      return file;
    },
  };
}
