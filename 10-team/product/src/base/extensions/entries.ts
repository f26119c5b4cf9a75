// The events that follow from what is written to a session, whichever command or call wrote it.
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
import type { InSession } from "./visits.ts";

/** `message_end`. The loop holds this very message, so it goes on with whatever is changed in it. */
export async function beforeStoring(host: Host, log: Log, entry: Entry): Promise<void> {
  const { visits } = host;
  const scope = visits.scopeOf(log);
  const { turn } = visits.of({ log });
  if (!scope || !turn || entry.type !== "message") return;
  for (const event of [...turn.translate({ type: "message_end", message: entry.message })]) {
    if (event.type === "message_start" || event.type === "message_update") {
      visits.tell(scope, event.type, event);
    } else if (event.type === "message_end") {
      await visits.caughtUp(scope);
      await offer(host, scope, event.message, entry.message);
    }
  }
}

async function offer(host: Host, scope: InSession, first: AgentMessage, stored: Message) {
  let shown = first;
  const event = () => ({ message: structuredClone(shown) });
  await host.emit("message_end", scope, event, async (result) => {
    const message = result?.message;
    if (!message || isDeepStrictEqual(message, shown)) return;
    const changed = await fromPiMessage(host.filtered(message, scope.session));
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
  const { visits } = host;
  const scope = visits.scopeOf(log);
  if (!scope) return;
  const visit = visits.of({ log });
  const before = visit.llm;
  // The session itself takes the entry in only once this has returned.
  const { agent, choices } = scope.session;
  const llmAfter = (change: Choices) => agent.llmWith({ ...choices, ...change });
  if (entry.type === "session_info") {
    visits.tell(scope, "session_info_changed", { name: entry.name || undefined });
  } else if (entry.type === "branch") {
    visits.tell(scope, "session_tree", { newLeafId: entry.parentId, oldLeafId: entry.fromId });
  } else if (entry.type === "branch_summary") {
    const leaves = { newLeafId: entry.id, oldLeafId: entry.fromId };
    visits.tell(scope, "session_tree", { ...leaves, summaryEntry: entry });
  } else if (entry.type === "thinking_level_change") {
    visit.llm = llmAfter({ thinking: entry.thinkingLevel });
    const levels = { level: entry.thinkingLevel, previousLevel: before?.thinking };
    visits.tell(scope, "thinking_level_select", levels);
  } else if (entry.type === "model_change" && before) {
    visit.llm = llmAfter({ provider: entry.provider, model: entry.modelId });
    const { prices } = host.parts().config;
    const models = {
      model: toPiModel(visit.llm, prices),
      previousModel: toPiModel(before, prices),
    };
    visits.tell(scope, "model_select", { ...models, source: "set" });
  }
}
