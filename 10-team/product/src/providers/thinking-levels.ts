// Converts a thinking level to the fields that a Claude model accepts, or to its nearest level.
import type Anthropic from "@anthropic-ai/sdk";
import type { Llm } from "../../../src/core/model.ts";
import { plainName } from "../core/catalogue.ts";

const BUDGETS = {
  minimal: 1024,
  low: 2048,
  medium: 8192,
  high: 16_384,
  xhigh: 24_576,
  max: 31_000,
};
const SMALLEST_BUDGET = 1024;

const TAKES_A_BUDGET = /-4-[015]\b/;
const THINKS_ON_REQUEST = /-4-[678]\b/;
const CAN_BE_SWITCHED_OFF = /(sonnet|opus)-5$|haiku-5-5/;

type Fields = Pick<Anthropic.MessageCreateParams, "thinking" | "output_config">;

export function thinkingFields(llm: Llm): Fields {
  const { thinking: level, max_tokens } = llm;
  if (!level) return {};
  const model = plainName(llm.model);
  if (TAKES_A_BUDGET.test(model) || !model.includes("claude-")) {
    // Thinking counts against max_tokens, and must leave room for the answer.
    const budget_tokens =
      level === "off" ? 0 : Math.min(BUDGETS[level], Math.floor(max_tokens * 0.8));
    return budget_tokens < SMALLEST_BUDGET ? {} : { thinking: { type: "enabled", budget_tokens } };
  }
  if (level === "off" && THINKS_ON_REQUEST.test(model)) return {};
  if (level === "off" && CAN_BE_SWITCHED_OFF.test(model)) return { thinking: { type: "disabled" } };

  const asked = level === "off" || level === "minimal" ? "low" : level;
  const effort = asked === "xhigh" && /-4-6\b/.test(model) ? "high" : asked;
  return { thinking: { type: "adaptive" }, output_config: { effort } };
}
