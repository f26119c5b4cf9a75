// The API signs each thinking block together with all that came before it, and refuses the block
// if any of that has changed. So each reply stores a hash of its request, checked before it is resent.
import { createHash, type Hash } from "node:crypto";
import type {
  Message,
  Model,
  ModelRequest,
  Reply,
  RequestMessage,
} from "../../../src/core/model.ts";
import { withHandback } from "./handback.ts";
import { isThinking } from "./message-text.ts";

/** The API rejected the thinking blocks or handbacks in the request. */
export class ThinkingRefusedError extends Error {}

/** Stamps each reply. If the API rejects earlier thinking, retries once without any. */
export function stamping(model: Model): Model {
  return async (request, stream) => {
    try {
      return stamped(await model(request, stream), request);
    } catch (error) {
      if (!(error instanceof ThinkingRefusedError)) throw error;
      const messages = request.messages.map((each) =>
        withHandback(withoutThinking(each), undefined),
      );
      const bare = { ...request, messages };
      return { ...stamped(await model(bare, stream), bare), thinkingReset: true };
    }
  };
}

/** Stamps a reply that holds thinking with a hash of the request that it answered. */
export function stamped(reply: Reply, request: ModelRequest): Reply {
  if (!reply.content.some(isThinking)) return reply;
  const hash = hashOfHead(request);
  for (const message of request.messages) absorb(hash, message);
  return { ...reply, prefix: digest(hash) };
}

/**
 * Drops the thinking of the last reply whose prefix has changed, and of all before it. Thinking
 * may be removed from the start of a conversation, but not from the middle.
 */
export function withoutStaleThinking(request: ModelRequest, history: Message[]): ModelRequest {
  if (!request.messages.some(signatureOf)) return request;

  const stamps = new Map<string | undefined, string | undefined>();
  for (const message of history) {
    if (message.role === "user") continue;
    if (message.thinkingReset) stamps.clear();
    stamps.set(signatureOf(message), message.prefix);
  }

  const hash = hashOfHead(request);
  let lastStale = -1;
  for (const [index, message] of request.messages.entries()) {
    const signature = signatureOf(message);
    if (signature && stamps.get(signature) !== digest(hash)) lastStale = index;
    absorb(hash, message);
  }
  const messages = request.messages.map((message, index) =>
    index <= lastStale ? withoutThinking(message) : message,
  );
  return { ...request, messages };
}

function withoutThinking(message: RequestMessage): RequestMessage {
  if (message.role === "user") return message;
  return { ...message, content: message.content.filter((block) => !isThinking(block)) };
}

function signatureOf({ content }: RequestMessage): string | undefined {
  for (const block of content) {
    if (block.type === "thinking") return block.signature;
    if (block.type === "redacted_thinking") return block.data;
  }
  return undefined;
}

/** Includes the server and the model, since a signature is valid only where it was made. */
function hashOfHead({ llm, tools, system }: ModelRequest): Hash {
  return createHash("sha256").update(JSON.stringify([llm.api_base, llm.model, tools, system]));
}

function absorb(hash: Hash, message: RequestMessage): void {
  hash.update(JSON.stringify(withoutThinking(message)));
}

function digest(hash: Hash): string {
  return hash.copy().digest("hex").slice(0, 16);
}
