// Converts a request to the format of chat completions.
import { hash } from "node:crypto";
import type { OpenAI } from "openai";
import { textOf } from "../../../src/core/messages.ts";
import type {
  ModelRequest,
  ReplyBlock,
  ResultBlock,
  ResultOfCall,
  UserBlock,
} from "../../../src/core/model.ts";
import { type Handback, handbackFor } from "../core/handback.ts";
import { dataUrlOf } from "./openai-blocks.ts";
import { type Dialect, effortFor, temperatureFor } from "./openai-dialect.ts";

type ChatMessage = OpenAI.ChatCompletionMessageParam;
/** The id that each call is sent with, by the id that it has in the request. */
type Ids = Map<string, string>;

const LONGEST_ID = 40;
/** On this API, these models take tools only when they do not reason. */
const TOOLS_OR_REASONING = /^gpt-(5\.6|6-(sol|luna))/;
/** Placeholders for fields that replies from other models lack. DeepSeek refuses an empty string. */
const NO_REASONING = { reasoning_content: " " };
const NO_SIGNATURE = {
  extra_content: { google: { thought_signature: "skip_thought_signature_validator" } },
};

export function chatRequest(
  request: ModelRequest,
  dialect: Dialect,
): OpenAI.ChatCompletionCreateParamsStreaming {
  const { llm, system } = request;
  const ids = callIds(request);
  const turns = request.messages.map((message) =>
    message.role === "user"
      ? fromUser(message.content, ids)
      : [fromAssistant(message.content, ids, dialect, handbackFor(message, llm))],
  );
  const head: ChatMessage[] = system.trim() ? [{ role: "system", content: system }] : [];
  // The last message writes the cache. Two turns back is where the previous request wrote it.
  const cached = dialect.needsCacheMarks ? [head, turns.at(-3), turns.at(-1)] : [];
  const tools = request.tools.map(({ name, description, input_schema }) => {
    const definition = { name, description, parameters: { ...input_schema } };
    return { type: "function", function: definition } as const;
  });
  const cannotReason = tools.length > 0 && TOOLS_OR_REASONING.test(llm.model);
  const effort = cannotReason ? "none" : effortFor(llm, dialect);
  return {
    model: llm.model,
    messages: [head, ...turns].flatMap((turn) => (cached.includes(turn) ? marked(turn) : turn)),
    tools: tools.length > 0 ? tools : undefined,
    [dialect.limitField]: Math.min(llm.max_tokens, dialect.longestReply),
    temperature: temperatureFor(llm, dialect, effort),
    reasoning_effort: effort,
    ...(dialect.thinkingSwitch && llm.thinking === "off" && { thinking: { type: "disabled" } }),
    stream: true,
    stream_options: { include_usage: true },
  };
}

/** Claude's thinking blocks are left out: only the server that signed them can read them. */
function fromAssistant(
  blocks: ReplyBlock[],
  ids: Ids,
  dialect: Dialect,
  handback?: Handback,
): ChatMessage {
  const calls = blocks
    .filter((block) => block.type === "tool_use")
    .map(({ id, name, input }, index) => ({
      // Gemini signs only the first of a reply's calls.
      ...(dialect.needsSignature && index === 0 && NO_SIGNATURE),
      ...handback?.calls?.[index],
      type: "function" as const,
      id: ids.get(id) ?? id,
      function: { name, arguments: JSON.stringify(input) },
    }));
  return {
    ...(dialect.needsReasoning && NO_REASONING),
    ...handback?.message,
    role: "assistant",
    content: contentOf(textOf({ content: blocks }), handback?.inline),
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

function contentOf(text: string, inline: Handback["inline"] = "") {
  if (typeof inline === "string") return inline + text || null;
  // The SDK's types do not know a thinking part.
  const thinking = inline as unknown as OpenAI.ChatCompletionContentPartText;
  return text ? [thinking, { type: "text", text } as const] : [thinking];
}

/** Each result is a message of its own, and they must come straight after their calls. */
function fromUser(content: UserBlock[], ids: Ids): ChatMessage[] {
  const results = content
    .filter((block) => block.type === "tool_result")
    .map((result) => ({ ...result, tool_use_id: ids.get(result.tool_use_id) ?? "" }));
  const messages = results.map(fromResult);
  const rest = [
    ...results.flatMap(imagesIn),
    ...content.filter((block) => block.type !== "tool_result"),
  ];
  if (rest.length === 0) return messages;
  // A server with no support for images may not take a list of parts at all.
  const plain = rest.every((block) => block.type === "text");
  const said = plain ? textOf({ content: rest }) : rest.flatMap(toPart);
  return [...messages, { role: "user", content: said }];
}

function fromResult(result: ResultOfCall): ChatMessage {
  const text = textOf(result) || "(an image, which follows)";
  const content = result.is_error ? `Error: ${text}` : text;
  return { role: "tool", tool_call_id: result.tool_use_id, content };
}

/** A tool message holds only text, so its images travel in the user message after it. */
function imagesIn(result: ResultOfCall): ResultBlock[] {
  const images = result.content.filter((block) => block.type === "image");
  const text = `From the result of ${result.tool_use_id}:`;
  return images.length > 0 ? [{ type: "text", text }, ...images] : [];
}

function toPart(block: ResultBlock): OpenAI.ChatCompletionContentPart[] {
  if (block.type === "text") return [{ type: "text", text: block.text }];
  const url = dataUrlOf(block);
  return url ? [{ type: "image_url", image_url: { url } }] : [];
}

/** Puts a cache mark on the last text of the last message. Only a text part can carry one. */
function marked(messages: ChatMessage[]): ChatMessage[] {
  const last = messages.at(-1);
  if (!last?.content) return messages;
  const { content } = last;
  const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
  const at = parts.findLastIndex(({ type }) => type === "text");
  const withMark = parts.map((part, index) =>
    index === at ? { ...part, cache_control: { type: "ephemeral" } } : part,
  );
  return messages.with(-1, { ...last, content: withMark } as ChatMessage);
}

/** A server gets its own ids back as it wrote them, unless it has written one twice. */
function callIds({ messages, llm }: ModelRequest): Ids {
  const ids: Ids = new Map();
  const used = new Set<string>();
  for (const message of messages) {
    const calls = message.content.filter((block) => block.type === "tool_use");
    for (const [index, { id }] of calls.entries()) {
      const own = handbackFor(message, llm)?.calls?.[index]?.id;
      const sent = typeof own === "string" && !used.has(own) ? own : shortId(id);
      used.add(sent);
      ids.set(id, sent);
    }
  }
  return ids;
}

export function isPlainId(id: string): boolean {
  return id.length <= LONGEST_ID && /^[\w-]+$/.test(id);
}

/** A hash, since two long ids may differ only at their ends. */
function shortId(id: string): string {
  return isPlainId(id) ? id : `call_${hash("sha256", id)}`.slice(0, LONGEST_ID);
}
