// The estimated tokens in each part of a request, for /context and for the overflow error.
import { isSummary } from "../../../../src/core/context.ts";
import type { Turn } from "../../../../src/core/loop.ts";
import type { ModelRequest } from "../../../../src/core/model.ts";
import { estimate } from "../../../../src/core/tokens.ts";
import { buildRequest } from "../../engine/request.ts";
import { describeError } from "../../lib/errors.ts";
import { count } from "../../lib/text.ts";

export function partsOf({ tools, system, messages }: ModelRequest): [string, number][] {
  const parts = { Summary: 0, Messages: 0, "Tool results": 0 };
  for (const block of messages.flatMap(({ content }): (typeof content)[number][] => content)) {
    const kind = block.type === "tool_result" ? "Tool results" : "Messages";
    parts[isSummary(block) ? "Summary" : kind] += estimate(block);
  }
  return Object.entries({ Tools: estimate(tools), "System prompt": estimate(system), ...parts });
}

export function whatDidNotFit(turn: Turn, error: unknown): string {
  const request = buildRequest(turn);
  const parts = partsOf(request).filter(([, tokens]) => tokens > 1);
  const sizes = parts.map(([name, size]) => `${name.toLowerCase()} ${size.toLocaleString("en")}`);
  const newest = count(estimate(turn.session.context.at(-1)?.message ?? ""), "token");
  return (
    `The request does not fit in ${request.llm.model}, and nothing more can be cut. In tokens, it ` +
    `is about: ${sizes.join(", ")}; the newest message alone is ${newest}. ${describeError(error)}`
  );
}
