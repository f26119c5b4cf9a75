// Shows the loop's events as plain text.

import type { AgentEvent } from "../../../src/core/events.ts";
import type { Reply } from "../../../src/core/model.ts";
import type { Agent } from "../../../src/core/session.ts";
import { answerOf } from "../core/answer.ts";
import { showNotice } from "./notices.ts";
import type { Screen } from "./screen.ts";
import { showCall, showResult } from "./tool-lines.ts";

export function renderer(screen: Screen, agent: Agent): (event: AgentEvent) => void {
  /** The index of the text block that is streaming. Undefined until the reply has shown text. */
  let textBlock: number | undefined;

  function showText(text: string, block: number): void {
    if (textBlock === undefined) {
      if (text.trim() === "") return;
      screen.write(`${agent.id}> `, "agent");
    } else if (textBlock !== block) {
      screen.endLine();
    }
    screen.write(textBlock === undefined ? text.trimStart() : text);
    textBlock = block;
  }

  function endReply(reply: Reply): void {
    screen.endLine();
    if (reply.stopReason === "aborted") screen.note("Stopped.");
    if (reply.stopReason === "end_turn" && answerOf(reply) === "") screen.note("(no answer)");
    textBlock = undefined;
  }

  return (event) => {
    switch (event.type) {
      case "message_update": {
        const { type, delta, contentIndex } = event.assistantMessageEvent;
        if (type === "text_delta") showText(delta, contentIndex);
        break;
      }
      case "message_end":
        if (event.message.role === "assistant") endReply(event.message);
        break;
      case "tool_execution_start":
        if (screen.verbose) showCall(screen, event.toolName, event.args);
        break;
      case "tool_execution_end":
        if (screen.verbose) showResult(screen, event.result);
        break;
      default:
        showNotice(screen, event);
    }
  };
}
