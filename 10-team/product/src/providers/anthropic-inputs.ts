// Reads the input of each streamed call with `callInput`. The SDK's own parser completes JSON that
// was cut off, and fails the whole reply over a bad escape.
import type Anthropic from "@anthropic-ai/sdk";
import { callInput } from "../core/call-input.ts";

/** A listener for the events of one stream. It changes the message that the SDK is building. */
export function inputReader() {
  const texts = new Map<number, string>();
  return (event: Anthropic.MessageStreamEvent, { content }: Anthropic.Message): void => {
    if (event.type !== "content_block_delta" && event.type !== "content_block_stop") return;
    const block = content[event.index];
    if (block?.type !== "tool_use") return;
    const text = texts.get(event.index);
    if (event.type === "content_block_stop") {
      if (text) block.input = callInput(text);
    } else if (event.delta.type === "input_json_delta") {
      texts.set(event.index, (text ?? "") + event.delta.partial_json);
      // Replace the block: the SDK's own block parses its JSON whenever `input` is read.
      const { type, id, name, caller } = block;
      content[event.index] = { type, id, name, caller, input: {} };
    }
  };
}
