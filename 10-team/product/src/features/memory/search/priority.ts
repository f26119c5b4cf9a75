// Which passages are lasting notes, and which of those come first when they do not all fit the budget.

import { parseJson } from "../../../lib/json.ts";
import type { Passage } from "./passages.ts";

/** The daily log, and the axioms, which are given apart from the budget. */
const NOT_LASTING = /^(daily-notes\/|axioms\.md$)/i;
/** Another agent's log may have been copied in under any folder. */
const NAMED_BY_DAY = /^(?!topics\/|projects\/)(.*\/)?\d{4}-\d\d-\d\d[^/]*$/i;
/** The files take turns. A topic gives three notes for each one that a project or a document gives. */
const STRIDE = { topic: 1, other: 3 };

/** Each passage's place in the queue, where the lowest is first. Undefined if it is only searched. */
export function placesOf(path: string, passages: Passage[]): (number | undefined)[] {
  if (NOT_LASTING.test(path) || NAMED_BY_DAY.test(path)) return [];
  if (path.toLowerCase() === "learned.md") return placesOfLearned(passages);
  const stride = /^topics\//i.test(path) ? STRIDE.topic : STRIDE.other;
  // Notes are added at the end, so the last is the newest.
  return passages.map((_, at) => (passages.length - at) * stride);
}

/** Important memories come first. The rest are sorted by their last day, and then by their place in the file. */
function placesOfLearned(passages: Passage[]): (number | undefined)[] {
  const memories = passages.map(({ tag, date = "9999" }, at) => {
    const { origin, important } = Object(parseJson(tag ?? "{}"));
    return { at, date, origin, important };
  });
  memories.sort((a, b) => b.date.localeCompare(a.date) || b.at - a.at);
  const places: number[] = [];
  let next = 0;
  for (const { at, origin, important } of memories) {
    // A lesson comes from tools' results. It is less trusted, and seldom matters to another task.
    if (origin === "work") continue;
    places[at] = important ? 0 : ++next;
  }
  return places;
}
