// Turns any history into a request that the API accepts. This is the only place that repairs one.
import { wellFormed } from "../lib/text.ts";
import { isThinking, userMessage } from "./messages.ts";
import type {
  Message,
  ModelRequest,
  Reply,
  ReplyBlock,
  RequestMessage,
  UserBlock,
} from "./model.ts";
import type { Session } from "./session.ts";

export function buildRequest(turn: { session: Session; system: string }): ModelRequest {
  const { session, system } = turn;
  let messages = alternate(session.messages);
  messages = messages.map(neverEmpty);
  // Half of an emoji is not valid Unicode, and the API refuses a request that holds one.
  return { llm: session.agent.llm, ...wellFormed({ system, messages }) };
}

/** User and assistant messages in strict turns, from the user's first to the user's last. */
function alternate(history: Message[]): RequestMessage[] {
  const messages: RequestMessage[] = [];
  let unanswered: UserBlock[] = [];

  for (const message of history) {
    if (message.role === "user") {
      unanswered.push(...message.content.filter(hasContent));
    } else if (message.stopReason === "rejected" || message.stopReason === "refusal") {
      // Whatever caused this would cause it again, in every request to come.
      unanswered = [];
    } else {
      const content = replayable(message);
      if (content.length === 0) continue;
      messages.push({ role: "user", content: unanswered }, { role: "assistant", content });
      unanswered = [];
    }
  }
  return [...messages, { role: "user", content: unanswered }];
}

function neverEmpty(message: RequestMessage): RequestMessage {
  return message.content.length > 0 ? message : userMessage("Go on.");
}

function replayable(reply: Reply): ReplyBlock[] {
  if (reply.stopReason === "schema_enforcement_failed") return [];
  const blocks = reply.content.filter(hasContent);
  // A message may not end in thinking, as one that was cut off can.
  const last = blocks.findLastIndex((block) => !isThinking(block));
  return blocks.slice(0, last + 1);
}

function hasContent(block: UserBlock | ReplyBlock): boolean {
  if (block.type === "text") return /[^\s\p{Cc}]/u.test(block.text);
  // Thinking with no text is usual and must be sent back. With no signature, it is unfinished.
  if (block.type === "thinking") return Boolean(block.signature);
  return true;
}
