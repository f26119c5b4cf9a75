// Ranks passages for a query by BM25, with boosts from neighbours, headings and file, and a decay by
// age.

import { keywordsOf } from "../../../lib/words.ts";
import type { Candidate, Corpus, Occurrences } from "./corpus.ts";

/** The shares of a score that go to passages 1 and 2 away: an answer often lacks its question's words. */
const NEIGHBOURS = [0.5, 0.25];
const FILE = 0.5;
/** The boost for a passage such as "Coffee: black", when the query names what is before the colon. */
const SUBJECT = 1.5;
/** Age takes away at most a fifth of a score, and half of that fifth in half a year. */
const [FADES, HALF_LIFE_DAYS] = [0.2, 180];
/** So many of the best plain matches are scored in full, with their neighbours. */
const SHORTLIST = 200;
/** The usual constants of BM25. */
const [K1, B] = [1.2, 0.75];
/** The usual constant of reciprocal rank fusion. */
const FUSION = 60;

type Word = ReturnType<typeof weigh>;

export function rank(corpus: Corpus, query: string, k: number, now: Date) {
  const keywords = keywordsOf(query);
  const words = corpus.stemsOf(keywords).map((stem) => weigh(corpus, corpus.find(stem)));

  const most = Math.max(SHORTLIST, k);
  const matches = best(words, "inPassage", most);
  const sections = best(words, "inLabel", most);
  const scored = corpus.candidates(matches, sections, most).map((passage) => {
    let score = 0;
    for (const word of words) score += worth(word, passage, corpus);
    if (passage.subject.split(" ").some((word) => keywords.includes(word))) score *= SUBJECT;
    return { id: passage.id, score: score * freshness(passage.date, now) };
  });
  return scored.sort((a, b) => b.score - a.score || a.id - b.id).slice(0, k);
}

/** Reciprocal rank fusion. It needs no common scale, only each ranking's ids, best first. */
export function fuse(rankings: number[][]) {
  const scores = new Map<number, number>();
  for (const ids of rankings) {
    for (const [at, id] of ids.entries())
      scores.set(id, (scores.get(id) ?? 0) + 1 / (FUSION + at + 1));
  }
  return [...scores].map(([id, score]) => ({ id, score })).sort((a, b) => b.score - a.score);
}

/** Inverse document frequency: a rare word counts for more. BM25 is `rarity` times `strength`. */
function rarity(holders: number, all: number): number {
  return Math.log(1 + (all - holders + 0.5) / (holders + 0.5));
}

/** Term frequency: each repeat of a word adds less than the last, and less again in a long text. */
function strength(count: number, relativeLength: number): number {
  return ((K1 + 1) * count) / (count + K1 * (1 - B + B * relativeLength));
}

/** A word's score in each passage, and in each label. A label is a file's name, date and headings. */
function weigh({ totals }: Corpus, { passages, sections }: Occurrences) {
  const inPassage = new Map<number, number>();
  const countInFile = new Map<number, number>();
  const rare = rarity(passages.length, totals.passages);
  for (const { id, file, count, length } of passages) {
    inPassage.set(id, rare * strength(count, length / (totals.words / totals.passages)));
    countInFile.set(file, (countInFile.get(file) ?? 0) + 1);
  }
  const rareLabel = rarity(sections.length, totals.sections);
  const inLabel = new Map(sections.map((id) => [id, rareLabel]));
  return { inPassage, inLabel, countInFile, rareFile: rarity(countInFile.size, totals.files) };
}

function worth(word: Word, passage: Candidate, { totals }: Corpus): number {
  const at = (distance: number) => word.inPassage.get(passage.id + distance) ?? 0;
  const label = word.inLabel.get(passage.section) ?? 0;
  const { rareFile } = word;
  // A fact in a list is unrelated to its neighbours, so it is scored as if it were a whole file.
  if (passage.standsAlone) return label + (at(0) && at(0) + FILE * rareFile * (K1 + 1));

  const lent = NEIGHBOURS.map((share, index) => share * Math.max(at(-index - 1), at(index + 1)));
  const count = word.countInFile.get(passage.file) ?? 0;
  const file = rareFile * strength(count, passage.fileLength / (totals.passages / totals.files));
  return label + Math.max(at(0), ...lent) + FILE * file;
}

function freshness(date: string | null, now: Date): number {
  const days = date ? Math.max(0, now.getTime() - Date.parse(date)) / 86_400_000 : 0;
  return 1 - FADES + FADES * 0.5 ** (days / HALF_LIFE_DAYS);
}

/** The ids with the highest total scores. A tie goes to the one that was indexed last. */
function best(words: Word[], where: "inPassage" | "inLabel", most: number): number[] {
  const sums = new Map<number, number>();
  for (const word of words) {
    for (const [id, score] of word[where]) sums.set(id, (sums.get(id) ?? 0) + score);
  }
  const least = Float64Array.from(sums.values()).sort().at(-most) ?? 0;
  const sumOf = (id: number) => sums.get(id) ?? 0;
  const enough = [...sums.keys()].filter((id) => sumOf(id) >= least);
  return enough.sort((a, b) => sumOf(b) - sumOf(a) || b - a).slice(0, most);
}
