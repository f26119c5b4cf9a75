// A remark is what the model says before a tool call. Newer Claude models return it as a thinking
// block, which is empty unless the request sets `display: "updates"`. A reply stores the signed
// block and then a copy as text, so the rest of Brine sees ordinary text.
import type Anthropic from "@anthropic-ai/sdk";
import type { ModelRequest, RequestMessage } from "../../../src/core/model.ts";
import { plainName } from "../core/catalogue.ts";
import { isRemarkIn } from "../core/message-text.ts";

export const REMARKS_BETA = { "anthropic-beta": "thinking-display-updates-2026-08-18" };

/** The gateways and models that have refused the setting since Brine started. */
const refusing = new Set<string>();
const routeOf = ({ llm }: ModelRequest) => `${llm.api_base} ${llm.model}`;

export function remarksAsThinking(model: string): boolean {
  return /claude-(fable|mythos|(opus|sonnet)-(5-[5-9]|[6-9])\b)/.test(plainName(model));
}

export function asksForRemarks(request: ModelRequest): boolean {
  const hasRemarks = request.tools.length > 0 && remarksAsThinking(request.llm.model);
  return hasRemarks && !refusing.has(routeOf(request));
}

/** Returns whether this 400 refuses the setting, which is then left out of later requests. */
export function noteRefusal(request: ModelRequest, message: string): boolean {
  if (!/\bdisplay\b|\bbeta\b/i.test(message)) return false;
  refusing.add(routeOf(request));
  return true;
}

/** If the block at `index` is a tool call, returns the remark just before it. */
export function remarkBefore(content: Anthropic.ContentBlock[], index: number): string | undefined {
  const before = content[index - 1];
  const isRemark = content[index]?.type === "tool_use" && before?.type === "thinking";
  return isRemark && before.thinking.trim() ? before.thinking : undefined;
}

/**
 * Removes the text copies of remarks, since the API must get a reply back as it was signed. A copy
 * stays if its thinking block has been dropped, or if it is last: a message cannot end in thinking.
 */
export function withoutCopies(message: RequestMessage): RequestMessage {
  if (message.role === "user") return message;
  const all = message.content;
  const content = all.filter(
    (block) => block === all.at(-1) || block.type !== "text" || !isRemarkIn(all, block.text),
  );
  return { role: "assistant", content };
}
