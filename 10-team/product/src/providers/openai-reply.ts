// Puts a chat completion together from its chunks. Servers differ, so little is assumed.
import type { OpenAI } from "openai";
import type { Delta, Llm, Reply, ReplyBlock } from "../../../src/core/model.ts";
import { type Handback, serverId } from "../core/handback.ts";
import { isMap, parseJson } from "../lib/json.ts";
import { excerpt } from "../lib/text.ts";
import { argumentsText, toCall, usageOf } from "./openai-blocks.ts";
import { ServerError } from "./openai-errors.ts";
import { addExtras, extrasToKeep } from "./openai-extras.ts";
import { isPlainId } from "./openai-request.ts";
import { ThinkTags } from "./think-tags.ts";

type Fields = Record<string, unknown>;
type ChatDelta = OpenAI.ChatCompletionChunk.Choice.Delta & Fields;
type CallPiece = Partial<OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall>;
/** DeepSeek and Kimi have names of their own for the cached tokens. */
type Usage = OpenAI.CompletionUsage & { prompt_cache_hit_tokens?: number; cached_tokens?: number };
interface Choice {
  delta?: object;
  message?: object;
  finish_reason?: string | null;
  usage?: Usage;
  error?: unknown;
}

const STOP_REASONS: [RegExp, Reply["stopReason"]][] = [
  [/^(stop|stop_sequence|end_turn|eos|eos_token|tool_calls|tool_use|function_call)$/i, "end_turn"],
  [/^(length|max_tokens)$/i, "max_tokens"],
  [/^(content_filter|sensitive|safety|refusal)\b/i, "refusal"],
  [/^(model_context_window_exceeded|model_length)$/, "model_context_window_exceeded"],
];
/** The server failed, or the model garbled a call. Another try may work. */
const FAILED = /^(error|network_error|insufficient_system_resource)$|malformed_function_call/i;

export class ChatDraft {
  #finish?: string;
  #refusal = "";
  #calls: { index?: number; id?: string; name?: string; json: string; extras: Fields }[] = [];
  #usage?: Usage;
  #extras: Fields = {};
  /** Thinking that came as a part of the content, as Mistral sends it. */
  #thinkingPart = "";
  #hadDelta = false;
  readonly #llm: Llm;
  readonly #show: (type: Delta["type"], delta: string) => void;
  readonly #content: ThinkTags;

  constructor(llm: Llm, onDelta: (delta: Delta) => void) {
    this.#llm = llm;
    this.#show = (type, delta) => onDelta({ type, contentIndex: 0, delta });
    this.#content = new ThinkTags(this.#show);
  }

  addWhole(answer: Fields): void {
    this.add(answer);
  }

  add(chunk: { choices?: Choice[]; usage?: Usage | null }): void {
    const choice = chunk.choices?.[0] ?? {};
    if (choice.error) throw new ServerError(choice.error);
    this.#usage = chunk.usage ?? choice.usage ?? this.#usage;
    this.#finish = choice.finish_reason || this.#finish;

    // A whole `message` after deltas only repeats them.
    const delta: ChatDelta = { ...(choice.delta ?? (this.#hadDelta ? {} : choice.message)) };
    this.#hadDelta = true;
    addExtras(this.#extras, delta);
    // Some servers send the same reasoning under two of these names.
    const thought =
      delta.reasoning_content || delta.reasoning || delta.reasoning_text || delta.reasoning_details;
    if (textIn(thought)) this.#show("thinking_delta", textIn(thought));
    for (const part of [delta.content].flat()) this.#addContent(part);
    this.#refusal += delta.refusal ?? "";
    for (const piece of delta.tool_calls ?? []) this.#addToCall(piece);
    if (delta.function_call) this.#addToCall({ function: delta.function_call });
  }

  #addContent(part: unknown): void {
    if (isMap(part) && /thinking|reasoning/.test(String(part.type))) {
      const thought = textIn(part.thinking ?? part);
      this.#thinkingPart += thought;
      if (thought) this.#show("thinking_delta", thought);
    } else if (isMap(part) && part.type === "refusal") {
      this.#refusal += textIn(part.refusal);
    } else {
      this.#content.add(textIn(part));
    }
  }

  #addToCall({ index, id, type: _, function: given, ...rest }: CallPiece): void {
    const name = given?.name;
    const json = argumentsText(given?.arguments);
    const extras = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== null));
    // An index may be missing, or the same for every call, so a new id starts a new call too.
    const call = this.#calls.findLast(
      (known) => (index ?? known.index) === known.index && (!id || !known.id || known.id === id),
    );
    const opens = name && (name !== call?.name || json.startsWith("{"));
    if (!call || (opens && call.name && isMap(parseJson(call.json)))) {
      this.#calls.push({ index, id, name, json, extras });
      return;
    }
    call.id ||= id;
    call.name ||= name;
    call.json += json;
    Object.assign(call.extras, extras);
  }

  /** Throws unless the server said that the reply was over. */
  toReply(): Reply {
    const finish = this.#finish;
    if (!finish) throw new Error("it ended with no finish reason");
    if (FAILED.test(finish)) throw new ServerError({ code: finish, message: finish });
    const stopReason = STOP_REASONS.find(([pattern]) => pattern.test(finish))?.[1];
    const hasCalls = this.#calls.length > 0;
    const { text, tagged } = this.#content.end(stopReason === "end_turn" && !hasCalls);
    if (stopReason === "model_context_window_exceeded" && !text) {
      throw new ServerError({ message: "The prompt exceeds the context window" });
    }

    const content: ReplyBlock[] = text ? [{ type: "text", text }] : [];
    const usage = this.#usage && tokensIn(this.#usage);
    const reply = { role: "assistant", content, model: this.#llm.model, usage } as const;
    if (this.#refusal) return { ...reply, stopReason: "refusal", errorMessage: this.#refusal };
    if (!stopReason) {
      const errorMessage = `The reply ended unexpectedly (${excerpt(finish, 40)}). Try again.`;
      return { ...reply, stopReason: "error", errorMessage };
    }
    // Check for calls, not for the finish reason: some servers say "stop" after tool calls too.
    if (stopReason !== "end_turn" || !hasCalls) {
      return { ...reply, stopReason, handback: this.#handback({}) };
    }
    const calls = this.#calls.map(({ id, name, json }) => toCall(id, name, json));
    const handback = this.#handback({ calls: this.#callExtras(), inline: this.#inline(tagged) });
    return { ...reply, content: [...content, ...calls], stopReason: "tool_use", handback };
  }

  #handback(forCalls: Pick<Handback, "calls" | "inline">): Handback | undefined {
    const kept = { message: extrasToKeep(this.#extras), ...forCalls };
    return Object.values(kept).some(Boolean) ? { server: serverId(this.#llm), ...kept } : undefined;
  }

  /** Keeps unusual call ids, such as Kimi's, which this server needs back and others would refuse. */
  #callExtras(): Fields[] | undefined {
    const all = this.#calls.map(({ id, extras }) =>
      id && !isPlainId(id) ? { ...extras, id } : extras,
    );
    return all.some((extras) => Object.keys(extras).length > 0) ? all : undefined;
  }

  #inline(tagged?: string): Handback["inline"] {
    const text = this.#thinkingPart;
    return text ? { type: "thinking", thinking: [{ type: "text", text }] } : tagged;
  }
}

/** The text in a string, a part, or a list of either. */
function textIn(value: unknown): string {
  if (Array.isArray(value)) return value.map(textIn).join("");
  if (isMap(value)) return textIn(value.text ?? value.summary);
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

function tokensIn(usage: Usage): Reply["usage"] {
  const { prompt_tokens: prompt, prompt_tokens_details: details } = usage;
  const cached_tokens =
    details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens;
  // Gemini charges for thinking, but counts it only in the total.
  const output = Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - prompt);
  return usageOf(prompt, output, { ...details, cached_tokens });
}
