// Turns any history into a request that the API accepts. This is the only place that repairs one.
import { wellFormed } from "../lib/text.ts";
import { callsIn, isThinking, userMessage } from "./messages.ts";
import type {
  Message,
  ModelRequest,
  Reply,
  ReplyBlock,
  RequestMessage,
  ResultBlock,
  UserBlock,
} from "./model.ts";
import { errorResult, pairCalls } from "./pairing.ts";
import type { Session } from "./session.ts";
import { withoutStaleThinking } from "./thinking.ts";
import type { Tool } from "./tool.ts";
import { definitionOf } from "./toolbox.ts";

export function buildRequest(turn: {
  session: Session;
  system: string;
  tools: Tool[];
}): ModelRequest {
  const { session, system } = turn;
  const tools = turn.tools.map(definitionOf);
  let messages = alternate(session.messages);
  messages = pairCalls(messages);
  messages = messages.map(neverEmpty);
  // Half of an emoji is not valid Unicode, and the API refuses a request that holds one.
  const request = { llm: session.llm, tools, ...wellFormed({ system, messages }) };
  return withoutStaleThinking(request, session.messages);
}

/** User and assistant messages in strict turns, from the user's first to the user's last. */
function alternate(history: Message[]): RequestMessage[] {
  const messages: RequestMessage[] = [];
  let unanswered: UserBlock[] = [];

  for (const message of history) {
    if (message.role === "user") {
      const notes = (message.notes ?? []).map((text) => ({ type: "text", text }) as const);
      unanswered.push(...[...notes, ...message.content].filter(hasContent).map(neverBlank));
    } else if (message.stopReason === "rejected" || message.stopReason === "refusal") {
      // Whatever caused this would cause it again, in every request to come.
      unanswered = unanswered.flatMap(withheld);
    } else {
      const content = replayable(message);
      if (content.length === 0) continue;
      messages.push({ role: "user", content: unanswered }, { role: "assistant", content });
      unanswered = [];
    }
  }
  return [...messages, { role: "user", content: unanswered }];
}

function withheld(block: UserBlock): UserBlock[] {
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
  // A message may not end in thinking, as one that was cut off can.
  const last = blocks.findLastIndex((block) => !isThinking(block));
  return blocks.slice(0, last + 1);
}

function hasContent(block: UserBlock | ReplyBlock | ResultBlock): boolean {
  if (block.type === "text") return /[^\s\p{Cc}]/u.test(block.text);
  // Thinking with no text is usual and must be sent back. With no signature, it is unfinished.
  if (block.type === "thinking") return Boolean(block.signature);
  return true;
}
