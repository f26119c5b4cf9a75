// Removes one passage from a file. This cannot be undone, so it refuses if other text would go too.
import { markdownLines } from "../../lib/markdown-lines.ts";
import { gist } from "./bullet.ts";
import { type Passage, passagesOf, startsItem, withPlainSpaces } from "./search/passages.ts";

const UNDER_A_HEADER = /^[\s|:]*-[\s|:-]*$/;

/** `isWhole` says that the passage was asked for by all of its text, and not by a part. */
export function withoutPassage(note: string, path: string, text: string, isWhole: boolean): string {
  const gone = passagesOf(note).filter((passage) => gist(passage.text) === gist(text));
  if (gone.length === 0) throw new Error(`${path} has just changed. Try again.`);

  const whyUnsafe = removalCheck(note, isWhole);
  for (const passage of gone) {
    const reason = whyUnsafe(passage);
    if (!reason) continue;
    throw new Error(
      `Kept, as ${path}:${passage.line} holds more than that. Edit the file. ${reason}`,
    );
  }
  const isGone = (at: number) => gone.some(({ line, endLine }) => line <= at && at <= endLine);
  return note
    .split("\n")
    .filter((_, index) => !isGone(index + 1))
    .join("\n");
}

/** Returns a function that says why one of the note's passages cannot be removed by itself. */
export function removalCheck(note: string, isWhole: boolean) {
  const [passages, lines] = [passagesOf(note), markdownLines(withPlainSpaces(note))];
  return (passage: Passage): string | undefined => {
    const { line, endLine, text } = passage;
    const own = lines.slice(line - 1, endLine);
    const next = lines.slice(endLine).find(({ kind }) => kind !== "blank");
    const bullet = own[0] && !own[0].fence && startsItem(own[0]) ? own[0] : undefined;
    const fences = own.filter(({ kind }) => kind === "opening" || kind === "closing");
    const overlaps = (other: Passage) => other.line <= endLine && line <= other.endLine;

    if (passages.filter(overlaps).length > 1 || fences.length === 1)
      return "It is part of a longer text.";
    if (bullet && next && next.continued >= bullet.margins.length)
      return "Forget what is indented under it first.";
    if (text.includes("|") && next && UNDER_A_HEADER.test(note.slice(next.body, next.end)))
      return "It is the header of a table.";
    // Each line of a paragraph may be a fact of its own.
    if (!bullet && !isWhole && endLine > line) return `To forget all this, give it whole:\n${text}`;
    return undefined;
  };
}
