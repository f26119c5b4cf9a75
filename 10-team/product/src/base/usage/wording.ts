// Tokens and money, as a person reads them.
import { count } from "../../lib/text.ts";
import { type Totals, tokensIn } from "./totals.ts";

export function describeTotals(totals: Totals): string {
  const sent = tokensIn(totals) - totals.output;
  const cached = Math.round((100 * totals.cacheRead) / Math.max(sent, 1));
  const tokens = `${count(sent, "token")} in (${cached}% cached), ${totals.output.toLocaleString("en")} out`;
  const unpriced =
    totals.unpriced > 0 ? `, without ${count(totals.unpriced, "call")} of unknown price` : "";
  return `${count(totals.calls, "call")}, ${tokens}, ${money(totals.usd)}${unpriced}`;
}

export function money(usd: number): string {
  return `$${usd.toFixed(usd < 1 ? 4 : 2)}`;
}
