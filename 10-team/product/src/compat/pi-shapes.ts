// Turns Brine's messages, entries and models into Pi's shapes.

import type { Entry } from "../../../src/core/entries.ts";
import type { Llm, Message, Reply, ReplyBlock, ResultBlock } from "../../../src/core/model.ts";
import { likelyProvider } from "../config/config.ts";
import { windowOf } from "../core/catalogue.ts";
import { isRemarkIn, problemWith } from "../core/message-text.ts";
import { costOf, type Prices, ratesOf } from "../core/prices.ts";
import type * as Pi from "./pi-types.ts";

const NO_TOKENS: Pi.Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const STOPS: Partial<Record<Reply["stopReason"], Pi.AssistantMessage["stopReason"]>> = {
  end_turn: "stop",
  stop_sequence: "stop",
  pause_turn: "stop",
  tool_use: "toolUse",
  max_tokens: "length",
  model_context_window_exceeded: "length",
  aborted: "aborted",
};

export type PiShapes = ReturnType<typeof piShapes>;

/** Pass messages in order: a Pi result has its tool's name, which Brine stores only on the call. */
export function piShapes(llm: Llm, prices: Prices = {}) {
  const toolNames = new Map<string, string>();

  function reply(given: Reply, timestamp: number): Pi.AssistantMessage {
    for (const block of given.content) {
      if (block.type === "tool_use") toolNames.set(block.id, block.name);
    }
    const { model } = given;
    const provider = model === "practice" ? model : likelyProvider(model, llm.wanted);
    const stopReason = STOPS[given.stopReason] ?? "error";
    return {
      role: "assistant",
      content: given.content.map((block) => toPiBlock(block, given)),
      api: apiOf(provider),
      provider,
      model,
      usage: usageOf(given, prices, new Date(timestamp)),
      stopReason,
      errorMessage: stopReason === "error" ? problemWith(given) : undefined,
      timestamp,
    };
  }

  /** Each tool result is a message of its own, so one of Brine's may be several of Pi's. */
  function messages(given: Message, timestamp: number): Pi.AgentMessage[] {
    if (given.role === "assistant") return [reply(given, timestamp)];
    const results = given.content
      .filter((block) => block.type === "tool_result")
      .map(({ tool_use_id: toolCallId, content, is_error: isError = false }): Pi.AgentMessage => {
        const call = { toolCallId, toolName: toolNames.get(toolCallId) ?? "" };
        return { role: "toolResult", ...call, content: toPiContent(content), isError, timestamp };
      });
    const content = toPiContent(given.content.filter((block) => block.type !== "tool_result"));
    if (results.length > 0 && content.length === 0) return results;
    return [...results, { role: "user", content, notes: given.notes, timestamp }];
  }

  function entries(entry: Entry): Pi.SessionEntry[] {
    const { type, id, parentId, timestamp, ...data } = entry;
    switch (entry.type) {
      case "message": {
        const parts = messages(entry.message, Date.parse(timestamp));
        // The last part keeps the id, since later entries name it as their parent.
        const idOf = (index: number) => (index === parts.length - 1 ? id : `${id}-${index}`);
        return parts.map((message, index) => {
          const place = { id: idOf(index), parentId: index === 0 ? parentId : idOf(index - 1) };
          return { type: "message", ...place, timestamp, message };
        });
      }
      case "trim":
      case "outside":
      case "partial_compaction":
      case "summary_piece":
      case "summary_failure":
      case "branch":
        return [{ type: "custom", id, parentId, timestamp, customType: `brine.${type}`, data }];
      default:
        return [entry];
    }
  }

  return { reply, messages, entries };
}

export function toPiModel(llm: Llm, prices: Prices = {}): Pi.ModelInfo {
  return {
    id: llm.model,
    name: llm.model,
    api: apiOf(llm.wanted),
    provider: llm.wanted,
    reasoning: true,
    input: ["text", "image"],
    contextWindow: windowOf(llm),
    maxTokens: llm.max_tokens,
    cost: ratesOf(llm.model, 0, prices) ?? { ...NO_TOKENS },
  };
}

export function toPiContent(blocks: ResultBlock[]): Pi.Content[] {
  return blocks.flatMap((block): Pi.Content | [] => {
    if (block.type === "text") return { type: "text", text: block.text };
    if (block.source.type !== "base64") return [];
    return { type: "image", data: block.source.data, mimeType: block.source.media_type };
  });
}

function toPiBlock(block: ReplyBlock, { content }: Reply): Pi.AssistantContent {
  switch (block.type) {
    case "text":
      return { type: "text", text: block.text };
    case "thinking": {
      const thinking = isRemarkIn(content, block.thinking) ? "" : block.thinking;
      return { type: "thinking", thinking, thinkingSignature: block.signature };
    }
    case "redacted_thinking":
      return { type: "thinking", thinking: "", thinkingSignature: block.data, redacted: true };
    case "tool_use":
      return { type: "toolCall", id: block.id, name: block.name, arguments: block.input };
  }
}

function apiOf(provider: string): string {
  if (provider === "openai") return "openai-responses";
  return provider === "anthropic" ? "anthropic-messages" : "openai-completions";
}

function usageOf({ model, usage = NO_TOKENS }: Reply, prices: Prices, time: Date): Pi.Usage {
  const totalTokens = usage.input + usage.output + usage.cacheRead + usage.cacheWrite;
  const cost = costOf(model, usage, prices, time) ?? { ...NO_TOKENS, total: 0 };
  return { ...usage, totalTokens, cost };
}
