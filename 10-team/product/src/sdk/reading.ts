// Reads the current session in Pi's shapes: its entries, its messages and its statistics.
import { join } from "node:path";
import { sizeOf } from "../base/compaction/size.ts";
import { piContext, type SessionView, viewOf } from "../compat/pi-session.ts";
import type { AgentMessage, SessionEntry, Usage } from "../compat/pi-types.ts";
import { answerOf } from "../core/answer.ts";
import { windowOf } from "../core/catalogue.ts";
import { typedIn } from "../core/message-text.ts";
import { buildRequest } from "../engine/request.ts";
import type { Conversation } from "./conversation.ts";
import type { SessionStats } from "./types.ts";

export function managerOf(chat: Conversation): SessionView {
  const isSaved = chat.app.options.session !== false;
  const folder = chat.app.folders.history_path;
  const fileOf = (id: string) => chat.paths.get(id) ?? join(folder, `${id}.jsonl`);
  return viewOf(chat, folder, (id) => (isSaved ? fileOf(id) : undefined));
}

export function messagesOf(chat: Conversation): AgentMessage[] {
  return chat.session.context.flatMap(piContext(chat.session, chat.shapes()));
}

export function lastAssistantText({ session }: Conversation): string | undefined {
  const last = session.messages.findLast((message) => message.role === "assistant");
  return (last && answerOf(last)) || undefined;
}

export function questionsOf({ session }: Conversation) {
  return session.branch().flatMap((entry) => {
    const isUsers = entry.type === "message" && entry.message.role === "user";
    const text = isUsers ? typedIn(entry.message) : "";
    return text ? { entryId: entry.id, text } : [];
  });
}

/** The turn that would start now. It is only for inspection, and cannot run. */
export function nextTurn(chat: Conversation) {
  return chat.app.engine.turnFor(chat.session, chat.callerWith(AbortSignal.abort()));
}

export function statsOf(chat: Conversation, manager: SessionView): SessionStats {
  const messageIn = (entry: SessionEntry) => (entry.type === "message" ? entry.message : []);
  const messages = manager.getEntries().flatMap(messageIn);
  const replies = messages.filter((message) => message.role === "assistant");
  const blocks = replies.flatMap(({ content }) => content);
  const total = (of: (usage: Usage) => number) =>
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
