// Turns the loop's events into Pi's, which also mark where each block of a reply starts and ends.
import type { AgentEvent } from "../../../src/core/events.ts";
import type { Delta, Message } from "../../../src/core/model.ts";
import { type PiShapes, toPiContent } from "./pi-shapes.ts";
import type * as Pi from "./pi-types.ts";

/** Returns a translator for one turn. It keeps state, so pass it every event, in order. */
export function piEvents(shapes: PiShapes, model: string, now: () => Date) {
  const time = () => now().getTime();
  const convert = (message: Message) => shapes.messages(message, time());
  const blank = (): Pi.AssistantMessage => ({
    ...shapes.reply({ role: "assistant", content: [], model, stopReason: "end_turn" }, time()),
    stopReason: "pending",
  });

  let partial = blank();
  let open: { kind: "text" | "thinking"; contentIndex: number; text: string } | undefined;

  function update(assistantMessageEvent: Pi.AssistantMessageEvent): Pi.PiEvent {
    return { type: "message_update", message: partial, assistantMessageEvent };
  }

  function* closeBlock(): Generator<Pi.PiEvent> {
    if (!open) return;
    const { kind, contentIndex, text } = open;
    open = undefined;
    yield update({ type: `${kind}_end`, contentIndex, content: text, partial });
  }

  function* stream({ type, contentIndex, delta }: Delta): Generator<Pi.PiEvent> {
    const kind = type === "text_delta" ? "text" : "thinking";
    if (open?.kind !== kind || open.contentIndex !== contentIndex) yield* closeBlock();
    const before = open ? partial.content.slice(0, -1) : partial.content;
    function showing(text: string): Pi.AssistantMessage {
      const block: Pi.AssistantContent =
        kind === "text" ? { type: kind, text } : { type: kind, thinking: text };
      return { ...partial, content: [...before, block] };
    }

    if (!open) {
      open = { kind, contentIndex, text: "" };
      partial = showing("");
      yield update({ type: `${kind}_start`, contentIndex, partial });
    }
    open.text += delta;
    partial = showing(open.text);
    yield update({ type, contentIndex, delta, partial });
  }

  /** Brine does not stream a call's input, so each call comes whole, as the reply ends. */
  function* endReply(reply: Pi.AssistantMessage): Generator<Pi.PiEvent> {
    yield* closeBlock();
    partial = reply;
    for (const [contentIndex, toolCall] of reply.content.entries()) {
      if (toolCall.type !== "toolCall") continue;
      const about = { contentIndex, partial };
      yield update({ type: "toolcall_start", ...about, id: toolCall.id, toolName: toolCall.name });
      yield update({ type: "toolcall_delta", ...about, delta: JSON.stringify(toolCall.arguments) });
      yield update({ type: "toolcall_end", ...about, toolCall });
    }
  }

  return function* translate(event: AgentEvent): Generator<Pi.PiEvent> {
    switch (event.type) {
      case "message_start":
        if (event.message.role === "user") return;
        partial = blank();
        return yield { type: "message_start", message: partial };
      case "message_update":
        return yield* stream(event.assistantMessageEvent);
      case "message_end":
        for (const message of convert(event.message)) {
          if (message.role === "assistant") yield* endReply(message);
          else yield { type: "message_start", message };
          yield { type: "message_end", message };
        }
        return;
      case "turn_end":
        return yield {
          ...event,
          message: partial,
          toolResults: event.toolResults.flatMap(convert),
        };
      case "agent_end":
        return yield { ...event, messages: event.messages.flatMap(convert), willRetry: false };
      case "tool_execution_end":
        return yield {
          ...event,
          result: { ...event.result, content: toPiContent(event.result.content) },
        };
      case "compaction_end":
        return yield { ...event, willRetry: event.reason === "overflow" && Boolean(event.result) };
      default:
        yield event;
    }
  };
}
