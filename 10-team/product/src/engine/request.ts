// Turns any history into a request that the API accepts. This is the only place that repairs one.

import { callsIn, userMessage } from "../../../src/core/messages.ts";
import type {
  Message,
  ModelRequest,
  Reply,
  ReplyBlock,
  RequestMessage,
  ResultBlock,
  UserBlock,
} from "../../../src/core/model.ts";
import { errorResult, pairCalls } from "../../../src/core/pairing.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Tool } from "../../../src/core/tool.ts";
import { type Handback, withHandback } from "../core/handback.ts";
import { isThinking } from "../core/message-text.ts";
import { withoutStaleThinking } from "../core/thinking.ts";
import { definitionsOf } from "../core/toolbox.ts";
import { wellFormed } from "../lib/text.ts";
import type { FitContext } from "./fit-context.ts";
import { withinImageLimits } from "./image-limits.ts";

export function buildRequest(turn: {
  session: Pick<Session, "llm" | "context">;
  system: string;
  tools: Tool[];
  fitContext?: FitContext;
}): ModelRequest {
  const { session, system } = turn;
  const tools = definitionsOf(turn.tools);
  const context = turn.fitContext?.(session.context) ?? session.context;
  const history = context.map(({ message }) => message);
  let messages = alternate(history);
  messages = pairCalls(messages);
  messages = messages.map(neverEmpty);
  messages = withinImageLimits(messages);
  // Half of an emoji is not valid Unicode, and the API refuses a request that holds one.
  const request = { llm: session.llm, tools, ...wellFormed({ system, messages }) };
  return withHandbacks(withoutStaleThinking(request, history), history);
}

/** Adds the data that a provider attached to each reply, unless that model has since refused it. */
function withHandbacks(request: ModelRequest, history: Message[]): ModelRequest {
  if (!history.some((message) => message.role === "assistant" && message.handback)) return request;
  const refusedBy = new Set<string>();
  /** One for each reply in the request, last first. */
  const handbacks: (Handback | undefined)[] = [];
  for (const reply of history.toReversed()) {
    if (reply.role === "user") continue;
    if (!isRefused(reply) && replayable(reply).length > 0) {
      handbacks.push(refusedBy.has(reply.model) ? undefined : wellFormed(reply.handback));
    }
    if (reply.thinkingReset) refusedBy.add(reply.model);
  }
  const messages = request.messages.map((message) =>
    message.role === "user" ? message : withHandback(message, handbacks.pop()),
  );
  return { ...request, messages };
}

/** Strictly alternating user and assistant messages, which start and end with the user's. */
export function alternate(history: Message[]): RequestMessage[] {
  const messages: RequestMessage[] = [];
  let unanswered: UserBlock[] = [];
  /** How many leading blocks to keep if the API rejects the request. */
  let settled = 0;

  for (const message of history) {
    if (message.role === "user") {
      const notes = (message.notes ?? []).map((text) => ({ type: "text", text }) as const);
      unanswered.push(...[...notes, ...message.content].filter(hasContent).map(neverBlank));
      if (message.settled) settled = unanswered.length;
    } else if (isRefused(message)) {
      // Drop what the API refused, or it would refuse every later request too.
      unanswered = [
        ...unanswered.slice(0, settled),
        ...unanswered.slice(settled).flatMap(withoutContent),
      ];
    } else {
      const content = replayable(message);
      if (content.length === 0) continue;
      messages.push({ role: "user", content: unanswered }, { role: "assistant", content });
      unanswered = [];
      settled = 0;
    }
  }
  return [...messages, { role: "user", content: unanswered }];
}

function isRefused({ stopReason }: Reply): boolean {
  return stopReason === "rejected" || stopReason === "refusal";
}

function withoutContent(block: UserBlock): UserBlock[] {
  if (block.type !== "tool_result") return [];
  return [errorResult(block.tool_use_id, "This call ran, but the API would not take its result.")];
}

function neverBlank(block: UserBlock): UserBlock {
  if (block.type !== "tool_result") return block;
  const content = block.content.filter(hasContent);
  return {
    ...block,
    content: content.length > 0 ? content : [{ type: "text", text: "(nothing)" }],
  };
}

function neverEmpty(message: RequestMessage): RequestMessage {
  return message.content.length > 0 ? message : userMessage("Go on.");
}

function replayable(reply: Reply): ReplyBlock[] {
  if (reply.stopReason === "schema_enforcement_failed") return [];
  const calls = new Set<ReplyBlock>(callsIn(reply));
  const blocks = reply.content.filter((block) =>
    block.type === "tool_use" ? calls.has(block) : hasContent(block),
  );
  // The API refuses a message that ends in thinking, as an interrupted reply can.
  const last = blocks.findLastIndex((block) => !isThinking(block));
  return blocks.slice(0, last + 1);
}

function hasContent(block: UserBlock | ReplyBlock | ResultBlock): boolean {
  if (block.type === "text") return /[^\s\p{Cc}]/u.test(block.text);
  // Thinking with no text is usual and must be sent back. With no signature, it is unfinished.
  if (block.type === "thinking") return Boolean(block.signature);
  return true;
}
