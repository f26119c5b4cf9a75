// Follows a turn's events, and keeps what its chat may be shown: the current step, and the reply so far.

import type { AgentEvent } from "../../../../src/core/events.ts";
import { textOf } from "../../../../src/core/messages.ts";
import type { Llm, Reply } from "../../../../src/core/model.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { isSureToBeSent } from "../../core/answer.ts";
import { providerOf } from "../../core/providers.ts";
import { redact, startOfPartialSecret } from "../../lib/secrets.ts";
import { type Call, stepOf } from "./steps.ts";

const UNFINISHED_ADDRESS = /https?:\/\/[!-~]{0,2000}$/;

export interface View {
  step: string;
  /** Markdown, which may stop anywhere. */
  text: string;
}

/** `cleanModels` is shared by all turns: the models whose last reply had no thinking in its text. */
export function turnView({ engine, secretsOf }: App, sender: Sender, cleanModels: Set<string>) {
  /** Paths, commands and the like are only for an owner or admin, in a direct chat. */
  const isPrivate = sender.role !== "user" && !sender.group;
  const calls = new Map<string, Call>();
  /** Set for a model on a router or a local server. See `mayBeThinking`. */
  let openModel: string | undefined;
  let activity = "Working";
  let draft = { text: "", isHidden: false, hasThought: false };

  function useModel({ provider, api_base, model }: Llm): void {
    const isOpen = provider !== "practice" && providerOf(provider).router;
    openModel = isOpen ? `${api_base} ${model}` : undefined;
  }

  function startOver(next: string): void {
    activity = next;
    draft = { text: "", isHidden: false, hasThought: false };
  }

  function endReply(reply: Reply): void {
    const streamed = draft.text.trim();
    if (openModel && streamed && reply.stopReason === "end_turn") {
      if (textOf(reply).trim() === streamed) cleanModels.add(openModel);
      else cleanModels.delete(openModel);
    }
    if (reply.awaitsOwner || textOf(reply).trim() !== streamed) draft.isHidden = true;
  }

  function observe(event: AgentEvent): void {
    if (event.type === "message_start" || event.type === "compaction_end") {
      startOver("Thinking");
    } else if (event.type === "compaction_start") {
      startOver("Summarising the earlier conversation");
    } else if (event.type === "auto_retry_start") {
      activity = `Trying the model again (attempt ${event.attempt + 1})`;
      // A retry streams only what differs from the failed attempt, so the two do not join up.
      // And it is not known how a fallback model marks its thinking.
      if (draft.text || event.model) draft.isHidden = true;
    } else if (event.type === "message_update") {
      const { type, delta } = event.assistantMessageEvent;
      activity = type === "text_delta" ? "Writing" : "Thinking";
      if (type === "text_delta") draft.text += delta;
      if (type === "thinking_delta") draft.hasThought = true;
    } else if (event.type === "message_end" && event.message.role === "assistant") {
      endReply(event.message);
    } else if (event.type === "tool_execution_start") {
      calls.set(event.toolCallId, event);
    } else if (event.type === "tool_execution_end") {
      calls.delete(event.toolCallId);
    }
  }

  /** Some chat templates open `<think>` themselves, so thinking streams as text until it closes. */
  function mayBeThinking(): boolean {
    return openModel !== undefined && !draft.hasThought && !cleanModels.has(openModel);
  }

  function current(): View {
    const hooks = engine.hooks();
    const secrets = secretsOf();
    // A feature that changes replies, as to censor them, has not seen the model's words yet.
    const mayQuote = !hooks.rewritesReplies();
    const showsInput = isPrivate && mayQuote;
    const step = stepOf([...calls.values()], hooks.tools(), showsInput ? secrets : undefined);
    // A short text may turn out to be a remark before a call, which the reply leaves out. It can
    // quote a private file, so others see only what the reply is sure to hold.
    const isForThisChat = isPrivate || isSureToBeSent(draft.text);
    const showsText = mayQuote && isForThisChat && !draft.isHidden && !mayBeThinking();
    return { step: step ?? activity, text: showsText ? settledPart(draft.text, secrets) : "" };
  }

  return { useModel, observe, current };
}

/** Masks secrets, and leaves out an ending that may be the start of a secret or of an address. */
function settledPart(text: string, secrets: string[]): string {
  const masked = redact(text, secrets);
  const settled = masked.slice(0, startOfPartialSecret(masked, secrets));
  return settled.replace(UNFINISHED_ADDRESS, "").toWellFormed().trim();
}
