// Puts a reply together from the events of OpenAI's Responses API.
import type { OpenAI } from "openai";
import type { Delta, Llm, Reply, ReplyBlock } from "../../../src/core/model.ts";
import { type Handback, serverId } from "../core/handback.ts";
import { argumentsText, toCall, usageOf } from "./openai-blocks.ts";
import { ServerError } from "./openai-errors.ts";
import { SHORTEST_REPLY } from "./responses-request.ts";
import { ThinkTags } from "./think-tags.ts";

type Event = OpenAI.Responses.ResponseStreamEvent;
type Output = OpenAI.Responses.ResponseOutputItem;
type Ending = Partial<OpenAI.Responses.Response>;

export class ResponsesDraft {
  #ending?: Ending;
  #refusal = "";
  /** Each finished item, with the block that it gives the reply, if any. */
  #done: { item: Output; block?: ReplyBlock }[] = [];
  /** The text of the message that is streaming. */
  #open?: ThinkTags;
  #messages = 0;
  readonly #llm: Llm;
  readonly #onDelta: (delta: Delta) => void;

  constructor(llm: Llm, onDelta: (delta: Delta) => void) {
    this.#llm = llm;
    this.#onDelta = onDelta;
  }

  add(event: Event): void {
    switch (event.type) {
      case "response.output_text.delta":
        this.#text().add(event.delta);
        break;
      case "response.reasoning_summary_part.added":
        if (event.summary_index > 0) this.#show("thinking_delta", "\n\n");
        break;
      case "response.reasoning_summary_text.delta":
      case "response.reasoning_text.delta":
        this.#show("thinking_delta", event.delta);
        break;
      // An item's `encrypted_content` is whole only in this event.
      case "response.output_item.done":
        this.#finish(event.item);
        break;
      case "response.completed":
        this.addWhole({ status: "completed", ...event.response });
        break;
      case "response.incomplete":
        this.addWhole({ ...event.response, status: "incomplete" });
        break;
      case "response.failed":
        throw new ServerError(event.response.error ?? "the response failed");
      case "error":
        throw new ServerError(event);
    }
  }

  addWhole(ending: Ending): void {
    this.#ending = ending;
    // Some servers list the items only here, and some only in their own events.
    const seen = Map.groupBy(this.#done, ({ item }) => item.type);
    for (const item of ending.output ?? []) {
      if (!seen.get(item.type)?.shift()) this.#finish(item);
    }
    if (this.#open) this.#finishMessage({ type: "message", content: [] });
  }

  #show(type: Delta["type"], delta: string): void {
    this.#onDelta({ type, contentIndex: this.#messages, delta });
  }

  #text(): ThinkTags {
    this.#open ??= new ThinkTags((type, delta) => this.#show(type, delta));
    return this.#open;
  }

  #finish(item: Output): void {
    if (item.type === "message") {
      this.#finishMessage(item);
    } else if (item.type === "function_call") {
      const block = toCall(item.call_id, item.name, argumentsText(item.arguments));
      this.#done.push({ item, block });
    } else {
      this.#done.push({ item });
    }
  }

  #finishMessage(item: Pick<OpenAI.Responses.ResponseOutputMessage, "type" | "content">): void {
    const wasStreamed = this.#open !== undefined;
    for (const part of item.content ?? []) {
      if (part.type === "refusal") this.#refusal += part.refusal;
      else if (!wasStreamed) this.#text().add(part.text);
    }
    const { text } = this.#text().end(true);
    this.#open = undefined;
    this.#messages++;
    const block = text.trim() ? ({ type: "text", text } as const) : undefined;
    this.#done.push({ item: item as Output, block });
  }

  /** Throws unless the server said that the reply was over. */
  toReply(): Reply {
    const { status, usage: tokens, incomplete_details } = this.#ending ?? {};
    if (status !== "completed" && status !== "incomplete") {
      throw new Error("it ended before the response was complete");
    }
    const blocks = this.#done.flatMap(({ block }) => block ?? []);
    const reply = {
      role: "assistant",
      content: blocks.filter((block) => block.type === "text"),
      model: this.#llm.model,
      usage: usageOf(
        tokens?.input_tokens,
        tokens?.output_tokens ?? 0,
        tokens?.input_tokens_details,
      ),
    } as const;
    if (this.#refusal) return { ...reply, stopReason: "refusal", errorMessage: this.#refusal };
    if (status === "incomplete") {
      const reason = incomplete_details?.reason ?? "incomplete";
      if (reason === "max_output_tokens") return { ...reply, stopReason: "max_tokens" };
      if (reason === "content_filter") return { ...reply, stopReason: "refusal" };
      const errorMessage = `The reply ended unexpectedly (${reason}). Try again.`;
      return { ...reply, stopReason: "error", errorMessage };
    }
    const stopReason = blocks.length > reply.content.length ? "tool_use" : "end_turn";
    // llama.cpp and Ollama call a reply complete even when its length limit ended it.
    const limit = Math.max(SHORTEST_REPLY, this.#llm.max_tokens);
    if (stopReason === "end_turn" && (tokens?.output_tokens ?? 0) >= limit) {
      return { ...reply, stopReason: "max_tokens" };
    }
    return { ...reply, content: blocks, stopReason, handback: this.#handback() };
  }

  #handback(): Handback | undefined {
    // The API refuses reasoning that nothing follows.
    const answered = this.#done.slice(0, this.#done.findLastIndex(({ block }) => block) + 1);
    const all = answered.filter(({ item, block }) => block || item.type !== "message");
    const usable = all.filter(({ item }) => !isOnlyReference(item));
    // Given an id, the server looks for the matching reasoning. So drop the ids if any was dropped.
    const keepsIds = usable.length === all.length;
    const items = usable.map(({ item, block }) => {
      if (!block) return { ...item };
      const { id, content, role, call_id, name, arguments: _, status, ...rest } = Object(item);
      return keepsIds ? { ...rest, id } : rest;
    });
    return items.length > 0 ? { server: serverId(this.#llm), items } : undefined;
  }
}

/** Reasoning with no content refers to a copy on the server, which was told to keep none. */
function isOnlyReference(item: Output): boolean {
  return item.type === "reasoning" && !item.encrypted_content && !item.content?.length;
}
