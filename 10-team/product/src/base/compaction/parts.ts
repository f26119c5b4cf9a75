// What a request is made of, by size: for /context, and for saying what did not fit.
import { isSummary } from "../../../../src/core/context.ts";
import type { Turn } from "../../../../src/core/loop.ts";
import type { ModelRequest } from "../../../../src/core/model.ts";
import { estimate } from "../../../../src/core/tokens.ts";
import { buildRequest } from "../../engine/request.ts";
import { describeError } from "../../lib/errors.ts";
import { count } from "../../lib/text.ts";

export function partsOf({
  tools,
  system,
  messages,
}: ModelRequest): [name: string, tokens: number][] {
  const parts = { Summary: 0, Messages: 0, "Tool results": 0 };
  for (const block of messages.flatMap(({ content }): (typeof content)[number][] => content)) {
    const kind = block.type === "tool_result" ? "Tool results" : "Messages";
    parts[isSummary(block) ? "Summary" : kind] += estimate(block);
  }
  return [
    ["Tools", estimate(tools)],
    ["System prompt", estimate(system)],
    ...Object.entries(parts),
  ];
}

export function whatDidNotFit(turn: Turn, error: unknown): string {
  const request = buildRequest(turn);
  const parts = partsOf(request).filter(([, tokens]) => tokens > 1);
  const sizes = parts.map(
    ([name, tokens]) => `${name.toLowerCase()} ${tokens.toLocaleString("en")}`,
  );
  const newest = count(estimate(turn.session.context.at(-1)?.message ?? ""), "token");
  return (
    `The request does not fit in ${request.llm.model}, and nothing more can be cut. In tokens, it ` +
    `is about: ${sizes.join(", ")}; the newest message alone is ${newest}. ${describeError(error)}`
  );
}
