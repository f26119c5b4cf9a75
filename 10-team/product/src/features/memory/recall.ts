// How search hits are shown, to the model and to a person.

import { excerpt } from "../../lib/text.ts";
import type { Stored } from "./search/corpus.ts";

/** Anyone in a group can add to its notes. */
export const SHARED_NOTES = { source: "the group's notes" };

export function lineOf({ text, path, date }: Stored, most: number): string {
  return `- ${excerpt(text, most)} (${path}${date && !path.includes(date) ? `, ${date}` : ""})`;
}

export function listed(hits: Stored[]): string {
  return hits.map((hit) => lineOf(hit, 2000)).join("\n") || "Nothing matches.";
}
