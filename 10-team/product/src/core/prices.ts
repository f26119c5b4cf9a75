// What a call costs: by the config's `prices`, or else by the catalogue's.
import * as z from "zod";
import type { Tokens } from "../compat/pi-types.ts";
import { priceOf } from "./catalogue.ts";

const dollars = z.number().min(0);
export const priceSettings = z.record(
  z.string(),
  z.object({
    input: dollars,
    output: dollars,
    cache_read: dollars.optional(),
    cache_write: dollars.optional(),
  }),
);
export type Prices = z.infer<typeof priceSettings>;

/** What the cache costs against ordinary input, for a model that is not in the catalogue. */
export const USUAL_CACHE = { input: 1, cacheRead: 0.1, cacheWrite: 1.25 };

/** Dollars for a million tokens of each kind. Undefined if the model has no price. */
export function ratesOf(
  model: string,
  promptTokens: number,
  prices: Prices,
  time?: Date,
): Tokens | undefined {
  const listed = priceOf(model, promptTokens, time);
  const own = Object.hasOwn(prices, model) ? prices[model] : undefined;
  if (!own) return listed;
  const like = listed ?? USUAL_CACHE;
  return {
    input: own.input,
    output: own.output,
    cacheRead: own.cache_read ?? (own.input * like.cacheRead) / like.input,
    cacheWrite: own.cache_write ?? (own.input * like.cacheWrite) / like.input,
  };
}

/** Dollars, for each kind of token and in all. */
export function costOf(model: string, used: Tokens, prices: Prices, time?: Date) {
  const rates = ratesOf(model, promptSize(used), prices, time);
  if (!rates) return undefined;
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
  for (const kind of ["input", "output", "cacheRead", "cacheWrite"] as const) {
    cost[kind] = (used[kind] * rates[kind]) / 1e6;
    cost.total += cost[kind];
  }
  return cost;
}

/** All the tokens that a request sent, cached or not. */
export function promptSize({ input, cacheRead, cacheWrite }: Tokens): number {
  return input + cacheRead + cacheWrite;
}
