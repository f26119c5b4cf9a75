// What is known of each model: its context window and its prices. docs/usage.md has the sources.
import type { Llm } from "../../../src/core/model.ts";
import type { Tokens } from "../compat/pi-types.ts";

/** Dollars for a million tokens. `cacheWrite` defaults to the input price. */
type Price = [input: number, output: number, cacheRead: number, cacheWrite?: number];
/** Multipliers on the listed prices for one call. The input multiplier also applies to the cache. */
type Scale = (promptTokens: number, time: Date) => [input: number, output: number];
type Row = [names: RegExp, window: number, price: Price, scale?: Scale];

function above(tokens: number, input: number, output: number): Scale {
  return (promptTokens) => (promptTokens > tokens ? [input, output] : [1, 1]);
}

const longGpt = above(272_000, 2, 1.5);

const doubledFrom2027: Scale = (_tokens, time) => (time.getUTCFullYear() >= 2027 ? [2, 2] : [1, 1]);

/** DeepSeek's peak hours are 01:00 to 04:00 and 06:00 to 10:00 UTC, from Monday to Friday. */
const doubledAtPeak: Scale = (_tokens, time) => {
  const isWeekday = time.getUTCDay() >= 1 && time.getUTCDay() <= 5;
  return isWeekday && [1, 2, 3, 6, 7, 8, 9].includes(time.getUTCHours()) ? [2, 2] : [1, 1];
};

const MODELS: Row[] = [
  [/^claude-(fable|mythos)-5-2$/, 1_000_000, [8, 40, 0.2, 10]],
  [/^claude-(fable|mythos)-5-1$/, 1_000_000, [10, 50, 0.25, 12.5]],
  [/^claude-(fable|mythos)-5$/, 1_000_000, [10, 50, 1, 12.5]],
  [/^claude-opus-5-[56]$/, 1_000_000, [4, 20, 0.2, 5]],
  [/^claude-opus-(5|4-[678])$/, 1_000_000, [5, 25, 0.5, 6.25]],
  [/^claude-opus-4-5$/, 200_000, [5, 25, 0.5, 6.25]],
  [/^claude-sonnet-5-[56]$/, 1_000_000, [2, 10, 0.1, 2.5]],
  [/^claude-sonnet-5$/, 1_000_000, [2, 10, 0.2, 2.5]],
  [/^claude-sonnet-4-6$/, 1_000_000, [3, 15, 0.3, 3.75]],
  [/^claude-haiku-5-5$/, 1_000_000, [0.1, 0.5, 0.01, 0.125], above(100_000, 5, 5)],
  [/^claude-haiku-4-5$/, 200_000, [1, 5, 0.1, 1.25]],

  [/^gpt-6-[23]-astra$/, 1_050_000, [8, 40, 0.4, 10], longGpt],
  [/^gpt-6-astra$/, 1_050_000, [10, 50, 1, 12.5], longGpt],
  [/^gpt-6-[12]-sol$/, 1_050_000, [2, 10, 0.1, 2.5], longGpt],
  [/^gpt-6-sol$/, 1_050_000, [2, 10, 0.2, 2.5], longGpt],
  [/^gpt-6-1-terra$/, 1_050_000, [1, 5, 0.05, 1.25], longGpt],
  [/^gpt-6-luna$/, 1_050_000, [0.1, 0.5, 0.01, 0.125], longGpt],
  [/^gpt-5-6-sol$/, 1_050_000, [4, 20, 0.4, 5], longGpt],
  [/^gpt-5-6-terra$/, 1_050_000, [2, 12, 0.2, 2.5], longGpt],
  [/^gpt-5-6-luna$/, 1_050_000, [0.2, 1.2, 0.02, 0.25], longGpt],
  [/^gpt-5-5$/, 1_000_000, [5, 30, 0.5], longGpt],
  [/^gpt-5-4$/, 1_050_000, [2.5, 15, 0.25], longGpt],
  [/^gpt-5-4-mini$/, 400_000, [0.75, 4.5, 0.075]],
  [/^gpt-5-4-nano$/, 400_000, [0.2, 1.25, 0.02]],

  [/^gemini-4-argon$/, 1_048_576, [4, 20, 0.2]],
  [/^gemini-3-[678]-flash$/, 1_000_000, [0.75, 3.75, 0.075], doubledFrom2027],
  [/^gemini-3-5-flash$/, 1_000_000, [1.5, 9, 0.15]],
  [/^gemini-3-5-flash-lite$/, 1_000_000, [0.3, 2.5, 0.03]],
  [/^gemini-3-1-flash-lite$/, 1_000_000, [0.25, 1.5, 0.025]],

  [/^deepseek-(v4-)?flash$/, 1_000_000, [0.15, 0.6, 0.003], doubledAtPeak],
  [/^deepseek-v4-pro$/, 1_000_000, [0.66, 1.98, 0.022], doubledAtPeak],
];

/**
 * One spelling of a model's name, with no dot, date or maker. A router writes
 * `anthropic/claude-haiku-4.5` for `claude-haiku-4-5-20251001`. The prefix `deepseek/` stays, since
 * a router's hosts for those models have prices and windows of their own.
 */
export function plainName(model: string): string {
  return model
    .replace(/^(anthropic|openai|google|models)\//, "")
    .replace(/(-\d{4}-?\d\d-?\d\d)?(:nitro|:floor)?$/, "")
    .replaceAll(".", "-");
}

function rowOf(model: string): Row | undefined {
  const name = plainName(model);
  return MODELS.find(([names]) => names.test(name));
}

/** The list price, in dollars for a million tokens of each kind. */
export function priceOf(
  model: string,
  promptTokens: number,
  time = new Date(),
): Tokens | undefined {
  const row = rowOf(model);
  if (!row) return undefined;
  const [, , [input, output, cacheRead, cacheWrite = input], scale] = row;
  const [onInput, onOutput] = scale?.(promptTokens, time) ?? [1, 1];
  return {
    input: input * onInput,
    output: output * onOutput,
    cacheRead: cacheRead * onInput,
    cacheWrite: cacheWrite * onInput,
  };
}

/** The context window, in tokens. */
export function windowOf({ model, context_window }: Llm): number {
  const known = context_window ?? rowOf(model)?.[1];
  if (known) return known;
  const name = plainName(model);
  if (!name.startsWith("claude-")) return 128_000;
  return /claude-3|-4(-[015])?$/.test(name) ? 200_000 : 1_000_000;
}
