// Suggestions for a mistyped name.
import { closestMatch } from "leven";
import { excerpt } from "./text.ts";

/** ` Did you mean "x"?`, or nothing when no name is close. */
export function didYouMean(typed: string, names: string[], mark = ""): string {
  const maxDistance =
    typed.length < 4 ? 1 : Math.max(2, Math.floor(Math.min(typed.length, 30) / 3));
  const nearest = closestMatch(typed.toLowerCase().slice(0, 100), names, { maxDistance });
  return nearest === undefined ? "" : ` Did you mean "${mark}${nearest}"?`;
}

export function isNearMiss(typed: string, names: string[]): boolean {
  const maxDistance = typed.length < 8 ? 1 : 2;
  return closestMatch(typed.toLowerCase().slice(0, 100), names, { maxDistance }) !== undefined;
}

export function unknownName(kind: string, typed: string, names: string[]): string {
  const known = names.length > 0 ? `Known ${kind}s: ${names.join(", ")}.` : "There are none.";
  return `There is no ${kind} "${excerpt(typed, 80)}".${didYouMean(typed, names)} ${known}`;
}
