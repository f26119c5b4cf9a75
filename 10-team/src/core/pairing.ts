// The API wants each tool call answered in the very next message, and no result without its call.
import type { CallBlock, RequestMessage, ResultOfCall, UserBlock } from "./model.ts";

const UNKNOWN_OUTCOME =
  "No result was recorded for this call. It may have run, wholly or in part, so check before repeating it.";

export function errorResult(id: string, text: string): ResultOfCall {
  return {
    type: "tool_result",
    tool_use_id: id,
    content: [{ type: "text", text }],
    is_error: true,
  };
}

/** Takes messages that alternate between user and assistant, and pairs calls with results. */
export function pairCalls(messages: RequestMessage[]): RequestMessage[] {
  const taken = new Set<string>();
  /** The last reply's calls: the id that each came with, and the id that it is sent with. */
  let waiting: { given: string; id: string }[] = [];

  function named(call: CallBlock): CallBlock {
    // Some servers number the calls in every reply from zero, or put dots in their ids.
    let id = /^[\w-]{1,64}$/.test(call.id) ? call.id : "call";
    for (let number = taken.size; taken.has(id); number++) id = `call_${number}`;
    taken.add(id);
    waiting.push({ given: call.id, id });
    return { ...call, id };
  }

  function answered(blocks: UserBlock[]): UserBlock[] {
    const results = blocks.filter((block) => block.type === "tool_result");
    const byId = Map.groupBy(results, (result) => result.tool_use_id);
    const answers = waiting.map(({ given, id }) => {
      const result = byId.get(given)?.shift();
      return result ? { ...result, tool_use_id: id } : errorResult(id, UNKNOWN_OUTCOME);
    });
    waiting = [];
    return [...answers, ...blocks.filter((block) => block.type !== "tool_result")];
  }

  return messages.map((message) => {
    if (message.role === "user") return { role: "user", content: answered(message.content) };
    const content = message.content.map((block) =>
      block.type === "tool_use" ? named(block) : block,
    );
    return { role: "assistant", content };
  });
}
