// Searches every agent's memory of everyone. A scope is searched as recall does, by words alone.
// Profiles have no index, so their lines are matched here.
import { keywordsOf, wordsOf } from "../../../lib/words.ts";
import type { MemoryFiles } from "../files.ts";
import type { FoundFact } from "../shapes.ts";
import type { Place, Places } from "./places.ts";
import type { ReadFacts } from "./read.ts";

/** Two words match if one starts with the other, as "hotel" and "hotels" do, and both are this long. */
const SHORTEST_START = 4;

export async function searchFacts(
  query: string,
  most: number,
  { places, files, read }: { places: Places; files: MemoryFiles; read: ReadFacts },
): Promise<FoundFact[]> {
  const keywords = keywordsOf(query);
  const all = places.all();
  const candidates: { place: Place; line: number; text: string; score: number }[] = [];
  const known = new Map<string, ReturnType<ReadFacts>>();

  /** A file that cannot be read says so on its own page, and must not hide the others. */
  function factsOf(place: Place): ReturnType<ReadFacts> {
    const { path } = place.file;
    try {
      if (!known.has(path)) known.set(path, read(place));
    } catch {
      known.set(path, []);
    }
    return known.get(path) ?? [];
  }

  function matchesIn(text: string): number {
    const words = wordsOf(text);
    return keywords.filter((keyword) => words.some((word) => isAlike(word, keyword))).length;
  }

  const scopes = new Map(all.flatMap(({ scope }) => (scope ? [[scope.folder, scope]] : [])));
  for (const scope of scopes.values()) {
    for (const { path, ...hit } of await files.search(scope, query, most))
      candidates.push({ ...hit, place: places.placeOf(places.prefixOf(scope) + path) });
  }
  for (const place of all.filter(({ file }) => ["profile", "unused"].includes(file.kind))) {
    const passages = factsOf(place).map(({ source }) => source.passage);
    for (const { line, text } of passages.filter((each) => matchesIn(each.text) > 0))
      candidates.push({ place, line, text, score: 0 });
  }

  // One index's scores mean little beside another's, so the number of matching words comes first.
  const ranked = candidates
    .map((each) => ({ ...each, matches: matchesIn(each.text) }))
    .sort((a, b) => b.matches - a.matches || b.score - a.score);
  return ranked.slice(0, most).flatMap(({ place, line, text }) => {
    const found = factsOf(place).find(
      ({ source: { passage } }) => passage.line === line && passage.text === text,
    );
    return found ? { file: place.file, fact: found.fact } : [];
  });
}

function isAlike(one: string, other: string): boolean {
  if (Math.min(one.length, other.length) < SHORTEST_START) return one === other;
  return one.startsWith(other) || other.startsWith(one);
}
