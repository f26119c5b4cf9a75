// For an edit whose old_text is not in the file: finds a passage that differs only in look-alike
// characters, such as curly quotes, or says what differs. Unchanged text keeps its spelling.

import { diffArrays } from "diff";
import { lastPassing } from "../../lib/bisect.ts";
import { characterName, folded, oddCharacters, plainForm, VARIANT } from "../../lib/look-alike.ts";
import { type Edit, findMatches, withLineFeeds } from "./replace.ts";

/** A word with its apostrophes, an ellipsis, or any one character. */
const TOKEN = /[\p{L}\p{N}\p{M}]+(?:['’][\p{L}\p{M}]+)*|\.{3}|.\p{M}*/gsu;
const MOST_CHANGES = 500;
const SHORTEST_CLUE = 12;

/** The same edit in the file's spelling, and a remark on how that differed. */
export function respelled(content: string, edit: Edit): { edit: Edit; remark: string } {
  const text = withLineFeeds(content);
  const old = withLineFeeds(edit.old_text);
  const [plainText, plainOld] = [folded(text), folded(old)];
  if (plainOld.trim() === "" || !plainText.includes(plainOld)) {
    const advice = "Read the file, and copy the text exactly.";
    throw new Error(`old_text is not in ${edit.path}. ${clue(plainText, plainOld)}${advice}`);
  }

  const unfold = unfolder(text);
  const passageAt = (start: number) =>
    text.slice(unfold(start).after, unfold(start + plainOld.length).before);
  const [passage = "", ...others] = new Set(findMatches(plainText, plainOld, edit).map(passageAt));
  const odd = oddCharacters([passage, ...others].join(""), old) || "other white space";
  if (others.length > 0 || folded(passage) !== plainOld) {
    throw new Error(`old_text is not in ${edit.path}, which has ${odd} there. Copy it exactly.`);
  }
  const new_text = merged(old, withLineFeeds(edit.new_text), passage);
  const remark = `The file has ${odd} where old_text does not, and unchanged text keeps that.`;
  if (new_text === passage) throw new Error(`Nothing would change in ${edit.path}. ${remark}`);
  return { edit: { ...edit, old_text: passage, new_text }, remark };
}

/**
 * Maps positions in the folded text back to the original. Call it with increasing positions.
 * `before` and `after` lie on either side of any characters that folding dropped there.
 */
function unfolder(text: string) {
  const variants = text.matchAll(VARIANT);
  let next = variants.next().value;
  let shift = 0;
  let last = { position: -1, before: 0, after: 0 };
  return (position: number) => {
    if (position === last.position) return last;
    let dropped = 0;
    for (; next; next = variants.next().value) {
      const { length } = plainForm(next[0]);
      if (next.index - shift + length > position) break;
      if (length === 0 && next.index - shift === position) dropped += next[0].length;
      shift += next[0].length - length;
    }
    last = { position, before: position + shift - dropped, after: position + shift };
    return last;
  };
}

/** `wanted`, with each token that it shares with `old` spelled as it is in `passage`. */
function merged(old: string, wanted: string, passage: string): string {
  const tokensOf = (text: string) => text.match(TOKEN) ?? [];
  const changes = diffArrays(tokensOf(old), tokensOf(wanted), { maxEditLength: MOST_CHANGES });
  if (!changes) return wanted;

  const spellings = spellingsIn(passage, old);
  let result = "";
  let at = 0;
  for (const { value, added, removed } of changes) {
    for (const token of value) {
      if (!removed) result += added ? token : spellings(at, at + token.length);
      if (!added) at += token.length;
    }
  }
  return result;
}

/** Maps a range of `old` to the same range of `passage`. Call it with increasing positions. */
function spellingsIn(passage: string, old: string) {
  const unfold = unfolder(passage);
  const variants = old.matchAll(VARIANT);
  let next = variants.next().value;
  let shift = 0;
  function fold(position: number): number {
    for (; next && next.index + next[0].length <= position; next = variants.next().value) {
      shift += next[0].length - plainForm(next[0]).length;
    }
    const isWithin = next && next.index < position;
    return (isWithin ? (next?.index ?? 0) : position) - shift;
  }
  return (from: number, to: number) =>
    passage.slice(unfold(fold(from)).before, unfold(fold(to)).before);
}

/** Says where `old` stops matching. It names one character at most, so it leaks no text. */
function clue(text: string, old: string): string {
  const squeezed = (each: string) => each.replace(/\s+/g, "");
  const isSpacing = squeezed(old) !== "" && squeezed(text).includes(squeezed(old));
  const matched = lastPassing(0, old.length, (length) => text.includes(old.slice(0, length)));
  const spacing = isSpacing ? "It differs only in white space, such as tabs or line breaks. " : "";
  const at = text.indexOf(old.slice(0, matched)) + matched;
  const [real] = text.slice(at, at + 2);
  const [typed] = old.slice(matched, matched + 2);
  if (matched < SHORTEST_CLUE || !real || !typed) return spacing;
  const line = text.slice(0, at).split("\n").length;
  return `${spacing}Its start matches until line ${line}, where the file has ${characterName(real)} and old_text has ${characterName(typed)}. `;
}
