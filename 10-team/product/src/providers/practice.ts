// The practice model lets Brine run with no key. It cannot think: it reports what it was sent.
import { isSummary } from "../../../src/core/context.ts";
import { textOf } from "../../../src/core/messages.ts";
import type { Model, ModelRequest, ReplyBlock, RequestMessage } from "../../../src/core/model.ts";
import { count, excerpt } from "../lib/text.ts";
import { HOW_TO_CALL, hasMistypedCall, reportResult, typedCalls } from "./practice-calls.ts";

const MOST_QUOTES = 5;

export const practice: Model = async (request, { signal, onDelta }) => {
  signal.throwIfAborted();
  const typed = request.purpose ? [] : request.messages.slice(-1).flatMap(typedText);
  const calls = typedCalls(typed.join(""), request.tools);
  const text = calls.length > 0 ? "" : replyTo(request);
  for (const word of text.split(/(?<= )/)) {
    onDelta({ type: "text_delta", contentIndex: 0, delta: word });
  }
  const content: ReplyBlock[] = calls.length > 0 ? calls : [{ type: "text", text }];
  return {
    role: "assistant",
    content,
    model: "practice",
    stopReason: calls.length > 0 ? "tool_use" : "end_turn",
    usage: {
      input: roughTokens({ ...request, llm: undefined }),
      output: roughTokens(content),
      cacheRead: 0,
      cacheWrite: 0,
    },
  };
};

function replyTo(request: ModelRequest): string {
  return request.practiceReply?.() ?? `[practice model] ${answer(request)}`;
}

function answer(request: ModelRequest): string {
  const newest = request.messages.at(-1)?.content ?? [];
  if (newest.at(-1)?.type === "tool_result") {
    return newest
      .filter((block) => block.type === "tool_result")
      .map(reportResult)
      .join("\n");
  }
  const said = request.messages.flatMap(typedText);
  const [latest = ""] = request.messages.slice(-1).flatMap(typedText);
  if (/^(please )?summari[sz]e\b/i.test(latest)) return quoteExcerpts(said);
  if (hasMistypedCall(latest, request.tools)) return HOW_TO_CALL;
  return report(request, said);
}

function typedText(message: RequestMessage): string[] {
  const last = message.content.slice(-1);
  const text = message.role === "user" && !isSummary(last[0]) ? textOf({ content: last }) : "";
  // Notes come before typed words, so a message that ends with the time has none.
  return text === "" || /^<time>[^<]*<\/time>$/.test(text) ? [] : [text];
}

function report(request: ModelRequest, said: string[]): string {
  const [now] = request.messages.slice(-1).flatMap(typedText);
  const earlier = now ? said.slice(0, -1) : said;
  const newest = request.messages.at(-1)?.content.slice(0, now ? -1 : undefined) ?? [];
  const notes = newest.flatMap((block) => (block.type === "text" ? block.text : []));
  const summary = textOf(request.messages[0] ?? { content: [] }).match(
    /^<summary .*?<\/summary>/s,
  )?.[0];
  const lines = [
    `I was sent ${count(request.messages.length, "message")}.`,
    `- System prompt: ${quote(request.system.split("\n", 1)[0] ?? "")}`,
    ...listed("Its sections", request.system.match(/(?<=^## ).+/gm) ?? []),
    ...listed(
      "Tools",
      request.tools.map((tool) => tool.name),
    ),
    ...listed("Summary", summary ? [count(summary.split("\n").length - 2, "line")] : []),
    ...listed("Earlier you said", earlier.slice(-MOST_QUOTES).map(quote)),
    ...listed("Sent along with this", notes.map(quote)),
    now ? `- Now you say: ${quote(now)}` : "- You typed nothing this time.",
  ];
  return lines.join("\n");
}

function quoteExcerpts(said: string[]): string {
  const lines = said.flatMap((text) => text.split("\n")).filter((line) => line.trim());
  const stride = Math.ceil(lines.length / MOST_QUOTES);
  const spread = lines.filter((_, index) => index % stride === 0);
  const quotes = spread.map((line) => `- ${quote(line)}`);
  return ["I cannot summarise, so here are excerpts of what you sent.", ...quotes].join("\n");
}

function listed(label: string, items: string[]): string[] {
  return items.length > 0 ? [`- ${label}: ${items.join(", ")}`] : [];
}

function quote(text: string): string {
  return `"${excerpt(text, 56)}"`;
}

/** English runs at about four characters a token. */
function roughTokens(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / 4);
}
