// Converts a request to the format of OpenAI's Responses API. The server is asked to store nothing, so
// each request holds the whole conversation, with the model's reasoning in encrypted form.
import { hash } from "node:crypto";
import type { OpenAI } from "openai";
import { textOf } from "../../../src/core/messages.ts";
import type {
  CallBlock,
  ModelRequest,
  ReplyBlock,
  ResultBlock,
  ResultOfCall,
  UserBlock,
} from "../../../src/core/model.ts";
import { type Handback, handbackFor } from "../core/handback.ts";
import { dataUrlOf } from "./openai-blocks.ts";
import { type Dialect, effortFor, temperatureFor } from "./openai-dialect.ts";

type Item = OpenAI.Responses.ResponseInputItem;
type Part = OpenAI.Responses.ResponseInputText | OpenAI.Responses.ResponseInputImage;
type Said = CallBlock | Extract<ReplyBlock, { type: "text" }>;

/** The API refuses a lower `max_output_tokens`. */
export const SHORTEST_REPLY = 16;

export function responsesRequest(
  request: ModelRequest,
  dialect: Dialect,
): OpenAI.Responses.ResponseCreateParamsStreaming {
  const { llm, system, messages } = request;
  // Left out, `strict` is on where it can be, and the model must then fill every optional field.
  const tools = request.tools.map(({ name, description, input_schema }) => {
    const parameters = { ...input_schema };
    return { type: "function", name, description, parameters, strict: false } as const;
  });
  const effort = effortFor(llm, dialect);
  const summary = effort !== "none" && dialect.summarisesReasoning ? "auto" : undefined;
  const opening = messages[0] ? textOf(messages[0]) : "";
  return {
    model: llm.model,
    instructions: system.trim() ? system : undefined,
    input: messages.flatMap((message) =>
      message.role === "user"
        ? fromUser(message.content)
        : fromAssistant(message.content, handbackFor(message, llm)),
    ),
    tools: tools.length > 0 ? tools : undefined,
    max_output_tokens: Math.max(SHORTEST_REPLY, Math.min(llm.max_tokens, dialect.longestReply)),
    temperature: temperatureFor(llm, dialect, effort),
    reasoning: effort && { effort, summary },
    include: dialect.encryptsReasoning ? ["reasoning.encrypted_content"] : undefined,
    // Requests with the same key share a prompt cache. The key changes only when the prefix does.
    prompt_cache_key: hash("sha256", system + opening).slice(0, 32),
    store: false,
    stream: true,
  };
}

/** Puts the reply's text and calls back into the items that they came in, between the reasoning. */
function fromAssistant(content: ReplyBlock[], handback?: Handback): Item[] {
  const said = content.filter((block) => block.type === "text" || block.type === "tool_use");
  const items = handback?.items ?? [];
  const slots = items.filter(({ type }) => type === "message" || type === "function_call");
  const fits =
    slots.length === said.length &&
    said.every(({ type }, index) => (type === "text") === (slots[index]?.type === "message"));
  // An extension may have added or removed a block. The API would then refuse the reasoning items.
  if (!fits) return said.map((block) => toItem(block));
  return items.map((item) => {
    const block = said[slots.indexOf(item)];
    return block ? toItem(block, item) : (item as unknown as Item);
  });
}

function toItem(block: Said, own: Record<string, unknown> = {}): Item {
  if (block.type === "tool_use") {
    const { id: call_id, name, input } = block;
    return { ...own, type: "function_call", call_id, name, arguments: JSON.stringify(input) };
  }
  const message = { ...own, type: "message", role: "assistant" } as const;
  if (typeof own.id !== "string") return { ...message, content: block.text };
  const text = { type: "output_text" as const, text: block.text, annotations: [] };
  return { ...message, id: own.id, status: "completed", content: [text] };
}

function fromUser(content: UserBlock[]): Item[] {
  const results = content.filter((block) => block.type === "tool_result").map(fromResult);
  const rest = content.filter((block) => block.type !== "tool_result");
  if (rest.length === 0) return results;
  return [...results, { type: "message", role: "user", content: textOrParts(rest) }];
}

function fromResult({ tool_use_id: call_id, content, is_error }: ResultOfCall): Item {
  const output = textOrParts(is_error ? [{ type: "text", text: "Error:" }, ...content] : content);
  return { type: "function_call_output", call_id, output };
}

function textOrParts(content: ResultBlock[]): string | Part[] {
  if (content.every((block) => block.type === "text")) return textOf({ content });
  return content.flatMap((block): Part[] => {
    if (block.type === "text") return [{ type: "input_text", text: block.text }];
    const image_url = dataUrlOf(block);
    return image_url ? [{ type: "input_image", image_url, detail: "auto" }] : [];
  });
}
