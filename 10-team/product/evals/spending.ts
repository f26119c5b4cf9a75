// Adds up what model calls cost, and says when the cap is reached.

import { tokensIn } from "../src/base/usage/totals.ts";
import { money } from "../src/base/usage/wording.ts";
import type { FinishedModelCall } from "../src/index.ts";
import { count } from "../src/lib/text.ts";

export interface Spent {
  calls: number;
  usd: number;
  /** The tokens of calls whose model has no price. Their cost is not in `usd`. */
  unpricedTokens: number;
}

export interface Cap {
  maxUsd: number;
  /** For models with no price. */
  maxTokens: number;
}

export function spentOn({ cost, tokens }: FinishedModelCall): Spent {
  return { calls: 1, usd: cost ?? 0, unpricedTokens: cost === undefined ? tokensIn(tokens) : 0 };
}

export function sum(all: Spent[]): Spent {
  const total = (key: keyof Spent) => all.reduce((sofar, each) => sofar + each[key], 0);
  return { calls: total("calls"), usd: total("usd"), unpricedTokens: total("unpricedTokens") };
}

/** A message, if the cap is reached. Dollars and tokens share it: half of each reaches it. */
export function capReached(spent: Spent, { maxUsd, maxTokens }: Cap): string | undefined {
  if (spent.usd / maxUsd + spent.unpricedTokens / maxTokens < 1) return undefined;
  const flags = [spent.usd > 0 && "--max-usd", spent.unpricedTokens > 0 && "--max-tokens"];
  return `The spending cap is reached, at ${costText(spent)}. Raise ${flags.filter(Boolean).join(" and ")}.`;
}

export function costText({ usd, unpricedTokens }: Spent): string {
  if (unpricedTokens === 0) return money(usd);
  const tokens = count(Math.round(unpricedTokens), "unpriced token");
  return usd > 0 ? `${money(usd)} + ${tokens}` : tokens;
}
