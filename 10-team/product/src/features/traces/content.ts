// Messages, and tools' input and output, in the conventions' JSON, for a user who has asked for them.
// Secrets are masked before anything is cut, so that no part of one is left.

import type { Attributes } from "@opentelemetry/api";
import { textOf } from "../../../../src/core/messages.ts";
import type { Message, ReplyBlock, RequestMessage, UserBlock } from "../../../../src/core/model.ts";
import { redact, redactAll } from "../../lib/secrets.ts";
import type { Traced } from "./conventions.ts";

/** In characters: one text, and one attribute's list of messages. */
const LONGEST_TEXT = 4000;
const LONGEST_LIST = 16_000;

export function contentOf(operation: Traced, secrets: string[]): Attributes {
  function safeText(text: string): string {
    const safe = redact(text, secrets);
    if (safe.length <= LONGEST_TEXT) return safe.toWellFormed();
    // A slice would keep the whole text in memory. Encoding it also mends a split emoji.
    return `${Buffer.from(safe.slice(0, LONGEST_TEXT))}…`;
  }

  /** An input that is too long becomes the start of its JSON. */
  function safeInput(input: unknown): unknown {
    const safe = redactAll(input ?? {}, secrets);
    const json = JSON.stringify(safe);
    return json.length <= LONGEST_TEXT ? safe : safeText(json);
  }

  function partOf(block: UserBlock | ReplyBlock): object {
    switch (block.type) {
      case "text":
        return { type: "text", content: safeText(block.text) };
      case "tool_use": {
        const [id, name] = [block.id, block.name].map(safeText);
        return { type: "tool_call", id, name, arguments: safeInput(block.input) };
      }
      case "tool_result": {
        const [id, response] = [block.tool_use_id, textOf(block)].map(safeText);
        return { type: "tool_call_response", id, response };
      }
      default:
        // Images and thinking are named, and not sent.
        return { type: block.type };
    }
  }

  /** The latest parts that fit, as a JSON list of messages. */
  function listOf(messages: (Message | RequestMessage | null | undefined)[]): string | undefined {
    const list: object[] = [];
    let room = LONGEST_LIST;
    for (const message of messages.toReversed()) {
      if (!message || room < 0) break;
      const parts: object[] = [];
      for (const block of message.content.toReversed()) {
        const part = partOf(block);
        room -= JSON.stringify({ role: message.role, parts: [part] }).length;
        if (room < 0) break;
        parts.unshift(part);
      }
      const finish_reason = "stopReason" in message ? message.stopReason : undefined;
      if (parts.length > 0) list.unshift({ role: message.role, parts, finish_reason });
    }
    return list.length > 0 ? JSON.stringify(list) : undefined;
  }

  switch (operation.type) {
    case "turn":
      return {
        "gen_ai.input.messages": listOf([operation.message]),
        "gen_ai.output.messages": listOf([operation.reply]),
      };
    case "model": {
      const { system, messages } = operation.request;
      return {
        "gen_ai.system_instructions": JSON.stringify([partOf({ type: "text", text: system })]),
        "gen_ai.input.messages": listOf(messages),
        "gen_ai.output.messages": listOf([operation.reply]),
      };
    }
    case "tool":
      return {
        "gen_ai.tool.call.arguments": JSON.stringify(safeInput(operation.call.input)),
        "gen_ai.tool.call.result": operation.result && safeText(textOf(operation.result)),
      };
    default:
      return {};
  }
}
