// Converts Pi's messages and content into Brine's.

import type { Message, Reply, ReplyBlock, ResultBlock } from "../../../src/core/model.ts";
import { type Converter, imageFor } from "../core/converter.ts";
import type * as Pi from "./pi-types.ts";

const STOPS: Record<Pi.AssistantMessage["stopReason"], Reply["stopReason"]> = {
  stop: "end_turn",
  length: "max_tokens",
  toolUse: "tool_use",
  error: "error",
  aborted: "aborted",
  pending: "aborted",
};

/** Undefined for a summary, which is an entry in Brine, and not a message. */
export async function fromPiMessage(message: Pi.AgentMessage): Promise<Message | undefined> {
  switch (message.role) {
    case "user":
      return { role: "user", content: await fromPiContent(message.content), notes: message.notes };
    case "toolResult": {
      const about = { tool_use_id: message.toolCallId, is_error: message.isError };
      const content = await fromPiContent(message.content);
      return { role: "user", content: [{ type: "tool_result", ...about, content }] };
    }
    case "assistant": {
      const { role, model, errorMessage } = message;
      const { input, output, cacheRead, cacheWrite } = message.usage;
      return {
        role,
        content: message.content.map(fromPiBlock),
        model,
        stopReason: STOPS[message.stopReason],
        errorMessage,
        usage: { input, output, cacheRead, cacheWrite },
      };
    }
    default:
      return undefined;
  }
}

/** Throws on an image that a model would reject. The type is read from the bytes, not from `mimeType`. */
export async function fromPiContent(
  content: string | Pi.Content[],
  converter?: Converter,
): Promise<ResultBlock[]> {
  if (typeof content === "string") return [{ type: "text", text: content }];
  const blocks = content.map(async (block, index): Promise<ResultBlock> => {
    if (block.type === "text") return { type: "text", text: block.text };
    const file = { name: `Item ${index + 1}`, bytes: Buffer.from(block.data, "base64") };
    return await imageFor(file, converter);
  });
  return await Promise.all(blocks);
}

function fromPiBlock(block: Pi.AssistantContent): ReplyBlock {
  if (block.type === "text") return { type: "text", text: block.text };
  if (block.type === "toolCall") {
    return { type: "tool_use", id: block.id, name: block.name, input: block.arguments };
  }
  const { thinking, thinkingSignature: signature = "" } = block;
  return block.redacted
    ? { type: "redacted_thinking", data: signature }
    : { type: "thinking", thinking, signature };
}
