// Detects an unknown key that was probably meant as a limit. Such a typo is an error, not a
// warning, because Brine would otherwise run without the limit.
import { isMap } from "./json.ts";
import { isNearMiss } from "./nearest.ts";
import { keyOf } from "./yaml.ts";

/** A misspelled switch does no harm if its value restricts nothing. */
const HARMLESS = new Map([
  ["enabled", /^(true|yes|on)$/i],
  ["disabled", /^(false|no|off)$/i],
]);

/** Whether `written` is one of these keys, or a typo of one. */
export function isSpellingOf(written: string, names: string[]): boolean {
  const sorted = (key: string) => [...key].sort().join("");
  const [key, keys] = [keyOf(written), names.map(keyOf)];
  return isNearMiss(key, keys) || keys.some((each) => sorted(each) === sorted(key));
}

/** Whether an unknown key, or any key under it, was probably meant as one of `limits`. */
export function looksLikeLimit(written: string, value: unknown, limits: string[]): boolean {
  const isNamed = limits.some((limit) => {
    // As in `allowed_tools`, or `tools.permissions` on one line.
    const isPart = limit !== "enabled" && keyOf(written).includes(keyOf(limit));
    return (isPart || isSpellingOf(written, [limit])) && !HARMLESS.get(limit)?.test(String(value));
  });
  const isRule = typeof value === "string" && /^(deny|ask)$/i.test(value.trim());
  const inner = isMap(value) ? Object.entries(value) : [];
  return isNamed || isRule || inner.some(([key, item]) => looksLikeLimit(key, item, limits));
}
