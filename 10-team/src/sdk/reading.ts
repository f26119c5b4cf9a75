// Reads the current session in Pi's shapes: its entries, its messages and its figures.
import { join } from "node:path";
import { windowOf } from "../core/catalogue.ts";
import { textOf, typedIn } from "../core/messages.ts";
import type { AgentMessage, SessionEntry } from "../core/pi-types.ts";
import { buildRequest } from "../core/request.ts";
import type { Entry } from "../core/session-store.ts";
import { labelsIn, nameIn } from "../core/session-tree.ts";
import { sizeOf } from "../features/compaction/size.ts";
import type { Conversation } from "./conversation.ts";
import type { SessionTreeNode, SessionView } from "./session-view.ts";
import type { SessionStats } from "./types.ts";

export function managerOf(chat: Conversation, isSaved: boolean): SessionView {
  const folder = chat.app.embedding.folders.history_path;
  const fileOf = (id: string) => chat.paths.get(id) ?? join(folder, `${id}.jsonl`);
  const converted = (entries: Entry[]) => entries.flatMap(chat.shapes().entries);
  const getEntries = () => converted(chat.session.log.entries);

  function getTree(): SessionTreeNode[] {
    const labels = labelsIn(chat.session.log.entries);
    const nodes = new Map<string | null, SessionTreeNode>();
    const roots: SessionTreeNode[] = [];
    for (const entry of getEntries()) {
      const node = { entry, children: [], label: labels.get(entry.id) };
      (nodes.get(entry.parentId)?.children ?? roots).push(node);
      nodes.set(entry.id, node);
    }
    return roots;
  }

  return {
    getCwd: () => chat.session.cwd,
    getSessionId: () => chat.session.id,
    getSessionFile: () => (isSaved ? fileOf(chat.session.id) : undefined),
    getSessionDir: () => folder,
    getSessionName: () => nameIn(chat.session.log.entries) || undefined,
    getEntries,
    getEntry: (id) => getEntries().find((entry) => entry.id === id),
    getLeafId: () => chat.session.leafId,
    getBranch: (fromId) => converted(chat.session.branch(fromId)),
    getTree,
  };
}

export function messagesOf(chat: Conversation): AgentMessage[] {
  const { session } = chat;
  const shapes = chat.shapes();
  const entries = new Map(session.branch().map((entry) => [entry.id, entry]));
  return session.context.flatMap(({ id, message }): AgentMessage[] => {
    const entry = entries.get(id);
    const timestamp = Date.parse(entry?.timestamp ?? "");
    if (entry?.type === "compaction") {
      const { summary, tokensBefore } = entry;
      return [{ role: "compactionSummary", summary, tokensBefore, timestamp }];
    }
    if (entry?.type !== "branch_summary") return shapes.messages(message, timestamp);
    return [{ role: "branchSummary", summary: entry.summary, fromId: entry.fromId, timestamp }];
  });
}

export function lastAssistantText({ session }: Conversation): string | undefined {
  const said = session.messages.filter(({ role }) => role === "assistant").map(textOf);
  return said.at(-1) || undefined;
}

export function questionsOf({ session }: Conversation) {
  return session.branch().flatMap((entry) => {
    const isUsers = entry.type === "message" && entry.message.role === "user";
    const text = isUsers ? typedIn(entry.message) : "";
    return text ? { entryId: entry.id, text } : [];
  });
}

/** The turn that would start now, to be looked at and not run. */
export function nextTurn(chat: Conversation) {
  return chat.app.embedding.turnFor(chat.session, chat.callerWith(AbortSignal.abort()));
}

export function statsOf(chat: Conversation, manager: SessionView): SessionStats {
  const messageIn = (entry: SessionEntry) => (entry.type === "message" ? entry.message : []);
  const messages = manager.getEntries().flatMap(messageIn);
  const replies = messages.filter((message) => message.role === "assistant");
  const blocks = replies.flatMap(({ content }) => content);
  const total = (of: (usage: (typeof replies)[number]["usage"]) => number) =>
    replies.reduce((sum, { usage }) => sum + of(usage), 0);
  const tokens = sizeOf(buildRequest(nextTurn(chat)), chat.session);
  const contextWindow = windowOf(chat.session.llm);
  return {
    sessionFile: manager.getSessionFile(),
    sessionId: manager.getSessionId(),
    userMessages: messages.filter(({ role }) => role === "user").length,
    assistantMessages: replies.length,
    toolCalls: blocks.filter(({ type }) => type === "toolCall").length,
    toolResults: messages.filter(({ role }) => role === "toolResult").length,
    totalMessages: messages.length,
    tokens: {
      input: total(({ input }) => input),
      output: total(({ output }) => output),
      cacheRead: total(({ cacheRead }) => cacheRead),
      cacheWrite: total(({ cacheWrite }) => cacheWrite),
      total: total(({ totalTokens }) => totalTokens),
    },
    cost: total(({ cost }) => cost.total),
    contextUsage: { tokens, contextWindow, percent: (100 * tokens) / contextWindow },
  };
}
