// Tokens and money, either rounded to fit or exact.
import type { UsageRow } from "../../../../base/usage/shapes.ts";

export interface Format {
  number(value: number): string;
  money(usd: number): string;
}

const dollars = (usd: number, most: number) =>
  `$${usd.toLocaleString(undefined, { minimumFractionDigits: 2, maximumFractionDigits: most })}`;

export const ROUNDED: Format = {
  number: (value) => value.toLocaleString(undefined, { notation: "compact" }),
  money: (usd) => (usd > 0 && usd < 0.005 ? `<\u00a0${dollars(0.01, 2)}` : dollars(usd, 2)),
};

export const EXACT: Format = {
  number: (value) => value.toLocaleString(),
  money: (usd) => dollars(usd, 9),
};

export const tokensIn = (row: UsageRow) => row.input + row.output + row.cacheRead + row.cacheWrite;

/** With `~` before it if part is an estimate, and `+` after it if part has no price. */
export function costOf({ usd, estimated, unpriced }: UsageRow, { money }: Format): string {
  return (estimated > 0 ? "~" : "") + money(usd) + (unpriced > 0 ? "+" : "");
}
