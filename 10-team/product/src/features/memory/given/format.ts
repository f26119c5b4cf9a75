// The two kinds of block in which notes go with a message. A session stores them as text, and they are
// read back from it to tell what its model has been given.

import { envelope } from "../../../../../src/core/envelope.ts";
import { redact } from "../../../lib/secrets.ts";
import { lineOf } from "../recall.ts";
import type { Stored } from "../search/corpus.ts";

const SAVED = "saved-notes";
const RECALLED = "recalled";
const LONGEST_RECALLED = 500;
const MORE =
  "More notes exist than fit here. Use memory_search before you say that you do not know.";

/** One note in a <saved-notes> block, as it is written there. */
export interface Note {
  /** `# topics/family.md > Ann`. It is written once, above all its bullets. */
  label: string;
  bullet: string;
}

export const keyOf = ({ label, bullet }: Note) => `${label}\n${bullet}`;

export function noteOf({ path, context, text, date }: Stored, secrets: string[]): Note {
  const label = `# ${path}${context ? ` > ${context}` : ""}`.replaceAll("\n", " ");
  // Of two memories that disagree, the date shows which is the later.
  const when = date && !path.includes(date) ? ` (${date})` : "";
  const bullet = `- ${text.replaceAll("\n", "\n  ")}${when}`;
  return { label: asStored(SAVED, label, secrets), bullet: asStored(SAVED, bullet, secrets) };
}

export function recalledLineOf(hit: Stored, secrets: string[]): string {
  return asStored(RECALLED, lineOf(hit, LONGEST_RECALLED), secrets);
}

/** Masked and escaped as it will be in the session, so that the two can be compared. */
function asStored(tag: string, text: string, secrets: string[]): string {
  return bodyOf(envelope(tag, redact(text, secrets)));
}

function bodyOf(block: string): string {
  return block.slice(block.indexOf("\n") + 1, block.lastIndexOf("\n"));
}

/** A block whose `part` is "all" replaces every earlier block, of both kinds. */
export function savedBlock(part: "all" | "new", notes: Note[], hasMore: boolean): string {
  const groups = [...Map.groupBy(notes, ({ label }) => label)];
  const lines = groups.flatMap(([label, group]) => [label, ...group.map(({ bullet }) => bullet)]);
  return envelope(SAVED, [...lines, ...(hasMore ? [MORE] : [])].join("\n"), { part });
}

export function recalledBlock(lines: string[]): string {
  return envelope(RECALLED, lines.join("\n"), { use: "background only" });
}

export const isSaved = (block: string) => block.startsWith(`<${SAVED} part=`);
export const isRecalled = (block: string) => block.startsWith(`<${RECALLED} use=`);
export const replacesEarlier = (block: string) => block.startsWith(`<${SAVED} part="all"`);
export const saysThereIsMore = (block: string) => bodyOf(block).split("\n").at(-1) === MORE;

export function notesIn(block: string): Note[] {
  let label = "";
  // The further lines of a bullet are indented.
  return bodyOf(block)
    .split(/\n(?! )/)
    .flatMap((line) => {
      if (line.startsWith("# ")) label = line;
      return line.startsWith("- ") ? [{ label, bullet: line }] : [];
    });
}

export const recalledLinesIn = (block: string) => bodyOf(block).split("\n");

/** Where to look for the passage that a line was made from: its file, and a word that it contains. */
export interface Source {
  path: string;
  word: string;
}

/** Undefined for a line of the profile or the axioms. */
export function sourceOfNote({ label, bullet }: Note): Source | undefined {
  const path = /^# (.*?\.md)(?: > |$)/i.exec(label)?.[1];
  return path ? { path, word: longestWordIn(bullet) } : undefined;
}

/** A note and a file's name may both have brackets, so the name may start at any of them. */
export function sourcesOfRecalled(line: string): Source[] {
  const inside = line.replace(/(, [\d-]{10})?\)$/, "");
  return [...inside.matchAll(/ \(/g)].map(({ index }) => ({
    path: inside.slice(index + 2),
    word: longestWordIn(inside.slice(0, index)),
  }));
}

/** Leaves out digits, and what masking and escaping add, since the passage may not have those. */
function longestWordIn(text: string): string {
  const words = text.split(/\[secret\]|&lt;|\P{L}/u);
  return words.reduce((longest, word) => (word.length > longest.length ? word : longest), "");
}
