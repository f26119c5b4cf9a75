// The events that fire when an entry is written to a session, whoever writes it.
import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../../../../src/core/entries.ts";
import type { Message } from "../../../../src/core/model.ts";
import { fromPiMessage } from "../../compat/from-pi.ts";
import { toPiModel } from "../../compat/pi-shapes.ts";
import type { AgentMessage } from "../../compat/pi-types.ts";
import type { Choices } from "../../config/config.ts";
import { isThinking } from "../../core/message-text.ts";
import type { Log } from "../../core/session-store.ts";
import type { Host } from "./host.ts";
import type { SessionScope } from "./sessions.ts";

/** `message_end`. The message is changed in place, so the loop sees what handlers changed. */
export async function beforeStoring(host: Host, log: Log, entry: Entry): Promise<void> {
  const { sessions } = host;
  const scope = sessions.scopeOf(log);
  const { turn } = sessions.of({ log });
  if (!scope || !turn || entry.type !== "message") return;
  for (const event of [...turn.translate({ type: "message_end", message: entry.message })]) {
    if (event.type === "message_start" || event.type === "message_update") {
      sessions.notify(scope, event.type, event);
    } else if (event.type === "message_end") {
      await sessions.drain(scope);
      await emitEnd(host, scope, event.message, entry.message);
    }
  }
}

async function emitEnd(host: Host, scope: SessionScope, first: AgentMessage, stored: Message) {
  let shown = first;
  const event = () => ({ message: structuredClone(shown) });
  await host.emit("message_end", scope, event, async (result) => {
    const message = result?.message;
    if (!message || isDeepStrictEqual(message, shown)) return;
    const changed = await fromPiMessage(host.redacted(message, scope.session));
    const callOf = (each: AgentMessage) => each.role === "toolResult" && each.toolCallId;
    if (!changed || message.role !== shown.role || callOf(message) !== callOf(shown)) {
      throw new Error("The message must keep its role, and a result its toolCallId.");
    }
    if (stored.role === "assistant" && changed.role === "assistant") {
      // The API refuses thinking that has been edited, so the original stays.
      const said = changed.content.filter((block) => !isThinking(block));
      stored.content = [...stored.content.filter(isThinking), ...said];
      stored.usage = changed.usage;
      const calls = said.some(({ type }) => type === "tool_use");
      if (stored.stopReason === "tool_use" && !calls) stored.stopReason = "end_turn";
    } else stored.content = changed.content;
    shown = message;
  });
}

export function afterStoring(host: Host, log: Log, entry: Entry): void {
  const { sessions } = host;
  const scope = sessions.scopeOf(log);
  if (!scope) return;
  const state = sessions.of({ log });
  const before = state.llm;
  // The session does not index this entry until later, so apply the change to its choices here.
  const { agent, choices } = scope.session;
  const llmAfter = (change: Choices) => agent.llmWith({ ...choices, ...change });
  if (entry.type === "session_info") {
    sessions.notify(scope, "session_info_changed", { name: entry.name || undefined });
  } else if (entry.type === "branch") {
    sessions.notify(scope, "session_tree", { newLeafId: entry.parentId, oldLeafId: entry.fromId });
  } else if (entry.type === "branch_summary") {
    const leaves = { newLeafId: entry.id, oldLeafId: entry.fromId };
    sessions.notify(scope, "session_tree", { ...leaves, summaryEntry: entry });
  } else if (entry.type === "thinking_level_change") {
    state.llm = llmAfter({ thinking: entry.thinkingLevel });
    const levels = { level: entry.thinkingLevel, previousLevel: before?.thinking };
    sessions.notify(scope, "thinking_level_select", levels);
  } else if (entry.type === "model_change" && before) {
    state.llm = llmAfter({ provider: entry.provider, model: entry.modelId });
    const { prices } = host.app().config;
    const [model, previousModel] = [toPiModel(state.llm, prices), toPiModel(before, prices)];
    sessions.notify(scope, "model_select", { model, previousModel, source: "set" });
  }
}
