// Takes a request apart into blocks, and works out which are new and which the cache would serve.
import { hash } from "node:crypto";
import type Anthropic from "@anthropic-ai/sdk";
import type { Block, ModelCall, RequestBody } from "./recording.ts";

/** The API caches no prefix with fewer tokens. */
const CACHE_MINIMUM = 512;
/** How many blocks the API searches, back from each mark, for a prefix that it has stored. */
const CACHE_LOOKBACK = 20;

type Part = Pick<Block, "path" | "role" | "content">;
type Content = string | Anthropic.ContentBlockParam[];

function listOf(content: Content = []): Anthropic.ContentBlockParam[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

function partsOf({ tools = [], system, messages }: RequestBody): Part[] {
  const part = (role: Part["role"], path: string) => (content: Part["content"], index: number) => {
    return { path: `${path}.${index}`, role, content };
  };
  return [
    ...tools.map(part("tools", "tools")),
    ...listOf(system).map(part("system", "system")),
    ...messages.flatMap(({ role, content }, at) =>
      listOf(content).map(part(role, `messages.${at}.content`)),
    ),
  ];
}

/** Moving a cache mark does not change a block. */
const unmarked = ({ content }: Part) => JSON.stringify({ ...content, cache_control: undefined });
const keyOf = (part: Part) => `${part.role} ${unmarked(part)}`;

/** About four characters make a token. */
export const tokensIn = (json: string) => Math.ceil(json.length / 4);

/** The text of some content, with any tool calls and results. */
export function textOf(content: Content | undefined): string {
  const texts = listOf(content).flatMap((block) => {
    if (block.type === "tool_result") return textOf(block.content as Content);
    if (block.type === "tool_use") return `${block.name} ${JSON.stringify(block.input)}`;
    return block.type === "text" ? block.text : [];
  });
  return texts.join("\n");
}

export const messagesText = ({ messages }: RequestBody) =>
  messages.map(({ content }) => textOf(content)).join("\n");

/**
 * `cache` holds a hash of each stored prefix. If `answered`, this request's are added. Entries last
 * five minutes, which is longer than a demo, so none expires here.
 */
export function analyse(
  request: RequestBody,
  previous: RequestBody | undefined,
  cache: Set<string>,
  answered: boolean,
): Pick<ModelCall, "blocks" | "dropped" | "tokens"> {
  let prefix: string = request.model;
  let total = 0;
  const parts = partsOf(request).map((part) => {
    const tokens = tokensIn(unmarked(part));
    const marked = "cache_control" in part.content && Boolean(part.content.cache_control);
    prefix = hash("sha256", prefix + keyOf(part));
    total += tokens;
    return { part, tokens, marked, prefix, storable: marked && total >= CACHE_MINIMUM };
  });
  const lastRead = parts.findLastIndex(
    ({ prefix }, at) =>
      cache.has(prefix) && parts.slice(at, at + CACHE_LOOKBACK).some(({ storable }) => storable),
  );
  const lastWritten = parts.findLastIndex(({ storable }) => storable);
  for (const { prefix, storable } of parts) if (storable && answered) cache.add(prefix);

  const unmatched = previous ? partsOf(previous).map(keyOf) : [];
  const sums = { total, read: 0, written: 0, uncached: 0 };
  const blocks = parts.map(({ part, tokens, marked }, at): Block => {
    const match = unmatched.indexOf(keyOf(part));
    if (match !== -1) unmatched.splice(match, 1);
    const unread = at <= lastWritten ? "written" : "uncached";
    const state = at <= lastRead ? "read" : unread;
    sums[state] += tokens;
    return { ...part, tokens, isNew: match === -1, marked, cache: state };
  });
  return { blocks, dropped: unmatched.length, tokens: sums };
}
