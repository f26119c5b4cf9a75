// Reads a file's text as facts, and corrects, removes or puts back one of them. Each change is parsed
// again before it is accepted, and is refused if it would alter any other fact.
import { Refusal } from "../../../http/routes.ts";
import { parseJson } from "../../../lib/json.ts";
import { isQuote, markdownLines } from "../../../lib/markdown-lines.ts";
import { oneLine } from "../bullet.ts";
import { idOf } from "../learned.ts";
import { removalCheck } from "../removal.ts";
import { commentsIn, type Passage, passagesOf, withPlainSpaces } from "../search/passages.ts";

const LABEL = /^\*\*([^*\n]{1,40}):\*\* +(?=\S)/;
const EDIT_THE_FILE = "It is tied to the text around it. Edit the whole file instead.";

export interface FactInFile {
  id: string;
  label?: string;
  /** Without the label. */
  text: string;
  /** The id in Brine's comment, for a learned memory or an axiom. */
  tagId?: string;
  passage: Passage;
}

/** A deleted fact, with what is needed to restore it. */
export interface Removed {
  /** As they were in the file. */
  lines: string[];
  line: number;
  text: string;
  under: string[];
}

export const contextOf = ({ headings, parents }: Passage) => [...headings, ...parents];

/** An id depends on the words and not on the line, so it outlasts a change to the rest of the file. */
export function factsIn(note: string): FactInFile[] {
  const seen = new Map<string, number>();
  return passagesOf(note).map((passage) => {
    const tagId = Object(parseJson(passage.tag ?? "")).id?.toString();
    const key = idOf(passage.text, tagId ?? "", ...contextOf(passage));
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    const [prefix = "", label] = LABEL.exec(passage.text) ?? [];
    const id = earlier > 0 ? `${key}-${earlier}` : key;
    return { id, label, text: passage.text.slice(prefix.length), tagId, passage };
  });
}

/** The bullet, the label and any comment stay as they are. */
export function corrected(
  note: string,
  { passage, label, tagId }: FactInFile,
  text: string,
): string {
  const own = markdownLines(withPlainSpaces(note)).slice(passage.line - 1, passage.endLine);
  const [first, last] = [own[0], own.at(-1)];
  if (!first || !last || first.fence) throw new Refusal(409, `Not saved. ${EDIT_THE_FILE}`);

  const indent = first.margins.map((each) => (isQuote(each) ? each : each.replace(/\S/g, " ")));
  // Brine's comment must stay on its bullet's line.
  const lines = (tagId ? [text] : text.split("\n")).map(oneLine).filter(Boolean);
  const comments = commentsIn(note.slice(first.body, last.end));
  const parts = [label && `**${label}:**`, lines.join(`\n${indent.join("")}`), ...comments];
  const edited = note.slice(0, first.body) + parts.filter(Boolean).join(" ") + note.slice(last.end);

  const [before, after] = [passagesOf(note), passagesOf(edited)];
  const at = before.findIndex((each) => isSame(each, passage));
  const isAlone =
    before.length === after.length &&
    haveSameTexts(before.toSpliced(at, 1), after.toSpliced(at, 1));
  if (isAlone) return edited;
  const advice = "Write it with no heading or list in it, or edit the whole file.";
  throw new Refusal(422, `That would no longer be one fact. ${advice}`, ["body", "text"]);
}

export function without(note: string, { passage }: FactInFile): { rest: string; removed: Removed } {
  const lines = note.split("\n");
  const { line, endLine, text } = passage;
  const own = lines.splice(line - 1, endLine - line + 1);
  const rest = lines.join("\n");

  const reason = removalCheck(note, true)(passage);
  if (reason) throw new Refusal(409, `Not deleted. ${reason} You can also edit the whole file.`);
  const others = passagesOf(note).filter((each) => !isSame(each, passage));
  if (!haveSameTexts(others, passagesOf(rest)))
    throw new Refusal(409, `Not deleted. ${EDIT_THE_FILE}`);
  return { rest, removed: { lines: own, line, text, under: contextOf(passage) } };
}

/** Puts it on its old line or with its old neighbours, or else at the end. */
export function restored(note: string, { lines: own, line, text, under }: Removed): string {
  const before = passagesOf(note);
  const isUnderSame = (passage: Passage) => contextOf(passage).join("\n") === under.join("\n");
  if (before.some((each) => each.text === text && isUnderSame(each))) return note;

  const lines = note.split("\n");
  const end = note.trimEnd() ? note.trimEnd().split("\n").length : 0;
  const places = [line - 1, before.findLast(isUnderSame)?.endLine ?? end, end];
  const outdented = own.map((each, index) => (index === 0 ? each.trimStart() : each));
  const attempts = [
    ...places.flatMap((at) =>
      [own, ["", ...own]].map((added) => ({ at, added, keepsContext: true })),
    ),
    { at: end, added: ["", ...outdented], keepsContext: false },
  ];
  for (const { at, added, keepsContext } of attempts) {
    const edited = lines.toSpliced(at, 0, ...added).join("\n");
    const after = passagesOf(edited);
    const mine = after.find((each) => each.text === text && each.line > at);
    if (!mine || (keepsContext && !isUnderSame(mine))) continue;
    if (
      haveSameTexts(
        before,
        after.filter((each) => each !== mine),
      )
    )
      return edited;
  }
  throw new Refusal(409, "It no longer fits in its file. Copy it into the file by hand.");
}

const isSame = (one: Passage, other: Passage) => one.line === other.line && one.text === other.text;

function haveSameTexts(some: Passage[], others: Passage[]): boolean {
  return some.length === others.length && some.every(({ text }, at) => text === others[at]?.text);
}
