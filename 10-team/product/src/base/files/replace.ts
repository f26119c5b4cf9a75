// Finds and replaces text, whatever its line ends: a model writes \n where a file may hold \r\n.
import { tooLarge } from "../../lib/text.ts";

export interface Edit {
  path: string;
  old_text: string;
  new_text: string;
  replace_all?: boolean;
}

export function replaceText(text: string, edit: Edit, maxLength: number) {
  const old = withLineFeeds(edit.old_text);
  const starts = findMatches(withLineFeeds(text), old, edit);
  const { from, to, inserted } = difference(old, withLineFeeds(edit.new_text));
  if (from === to && inserted === "") throw new Error("old_text and new_text are the same.");
  if (starts.length * inserted.length > maxLength) {
    throw new Error(`${tooLarge("The new text", maxLength)} Replace less.`);
  }

  const cursor = cursorOver(text);
  let result = "";
  let copied = 0;
  for (const start of starts) {
    result += text.slice(copied, cursor.moveTo(start + from));
    result += inserted.replaceAll("\n", cursor.lineEnd());
    copied = cursor.moveTo(start + to);
  }
  return { text: result + text.slice(copied), inserted, matches: starts.length };
}

export function withLineFeeds(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

export function findMatches(text: string, old: string, { path, replace_all }: Edit): number[] {
  const first = text.indexOf(old);
  if (first === -1) {
    throw new Error(`old_text is not in ${path}. Read the file, and copy the text exactly.`);
  }
  if (!replace_all && text.includes(old, first + 1)) {
    throw new Error(
      `old_text is in ${path} more than once. Include more of what is around it, or set replace_all.`,
    );
  }
  const starts = [];
  for (let at = first; at !== -1; at = text.indexOf(old, at + old.length)) starts.push(at);
  return starts;
}

/** The part of `old` that really changes, without the prefix and suffix that both texts share. */
function difference(old: string, wanted: string) {
  let from = 0;
  while (from < old.length && old[from] === wanted[from]) from++;
  let shared = 0;
  const most = Math.min(old.length, wanted.length) - from;
  while (shared < most && old.at(-1 - shared) === wanted.at(-1 - shared)) shared++;
  return { from, to: old.length - shared, inserted: wanted.slice(from, wanted.length - shared) };
}

/** Walks forward through a text, turning positions that count \r\n as one into real ones. */
function cursorOver(text: string) {
  const lastLineFeed = text.lastIndexOf("\n");
  let counted = 0;
  let real = 0;
  let nextLineFeed = -1;
  return {
    moveTo(position: number): number {
      for (; counted < position; counted++) real += text.startsWith("\r\n", real) ? 2 : 1;
      return real;
    },
    /** The line end of the line that the cursor is on, or else of the one before. */
    lineEnd(): string {
      if (real > lastLineFeed) nextLineFeed = lastLineFeed;
      else if (real > nextLineFeed) nextLineFeed = text.indexOf("\n", real);
      return text[nextLineFeed - 1] === "\r" ? "\r\n" : "\n";
    },
  };
}
