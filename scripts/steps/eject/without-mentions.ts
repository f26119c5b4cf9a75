// Takes mentions of what is gone out of a page's tables, lists and shell examples. It rewrites no
// sentence, since one that mentions a feature usually says something about the rest too.

import { flatten, parseBlocks } from "../markdown.ts";

export interface Gone {
  /** For the text of a code span, or a line typed in a shell. */
  code(text: string): boolean;
  link(target: string): boolean;
  /** For the plain text of a row's first cell. */
  title(text: string): boolean;
}

/** An item is a link or a code span. */
const ITEM = /\[[^\]\n]*\]\([^)]*\)|`[^`\n]+`/g;
const LIST = new RegExp(
  String.raw`(?:${ITEM.source})(?:(?:,?\s(?:and|or)\s|,\s)(?:${ITEM.source}))+`,
  "g",
);
/** What may stand between the items of a cell that says nothing more. */
const FILLER = /^([\s,;]|(See|A|and|or|the)\b)*$/;
/** As in "`GET`, `PUT /path`", where only the last item says what the row is about. */
const BARE_METHOD = /`(GET|POST|PUT)`/g;

export function itemsIn(page: string): { codes: string[]; links: string[] } {
  const tokens = parseBlocks(page).flatMap(({ token }) => flatten(token));
  return {
    codes: tokens.flatMap((token) => (token.type === "codespan" ? token.text : [])),
    links: tokens.flatMap((token) => (token.type === "link" ? token.href : [])),
  };
}

export function withoutMentions(page: string, gone: Gone): string {
  const blocks = parseBlocks(page).map(({ token }) => {
    const text = token.raw.trimEnd();
    if (token.type === "table") return withoutRows(text, gone);
    if (token.type !== "code") return withShorterLists(text, gone);
    return token.lang === "sh" ? withoutCommands(text, gone) : text;
  });
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function isGone(item: string, gone: Gone): boolean {
  const target = /\]\((.*)\)$/.exec(item)?.[1];
  return target === undefined ? gone.code(item.slice(1, -1)) : gone.link(target);
}

function isAllGone(cell: string, gone: Gone): boolean {
  const text = cell.replace(BARE_METHOD, "");
  const items = text.match(ITEM) ?? [];
  const saysNoMore = items.length > 0 && FILLER.test(text.replace(ITEM, ""));
  return saysNoMore && items.every((item) => isGone(item, gone));
}

function withoutRows(table: string, gone: Gone): string {
  const [header, rule, ...rows] = table.split("\n");
  const kept: string[] = [];
  let isReferredTo = false;
  for (const row of rows.toReversed()) {
    const pruned: string | undefined = prunedRow(row, gone) ?? (isReferredTo ? row : undefined);
    if (pruned) kept.unshift(pruned);
    // Such a cell means the row above it, which must then stay.
    isReferredTo = pruned?.includes("| The same") ?? false;
  }
  return kept.length > 0 ? [header, rule, ...kept].join("\n") : "";
}

/** A row goes if its first or last cell only names what is gone. */
function prunedRow(row: string, gone: Gone): string | undefined {
  const cells = row.split(/(?<!\\)\|/).slice(1, -1);
  const [first = "", last = ""] = [cells[0], cells.at(-1)];
  if (gone.title(first.trim()) || isAllGone(first, gone) || isAllGone(last, gone)) return undefined;

  // In "| `a`; `b` | What a does; what b does |", the clauses go in pairs.
  const clauses = cells.map((cell) => cell.trim().split("; "));
  const [subjects = []] = clauses;
  const pruned = clauses.map((parts) => {
    const isPaired = parts.length > 1 && parts.length === subjects.length;
    const kept = parts.filter(
      (part, at) => !isAllGone(isPaired ? (subjects[at] ?? "") : part, gone),
    );
    return withShorterLists((kept.length > 0 ? kept : parts).join("; "), gone);
  });
  return `|${pruned.map((cell) => (cell ? ` ${cell} ` : " ")).join("|")}|`;
}

/** "`a`, `b` or `c`" becomes "`a` or `c`". */
function withShorterLists(text: string, gone: Gone): string {
  return text.replace(LIST, (list: string, at: number) => {
    const items = list.match(ITEM) ?? [];
    const kept = items.filter((item) => !isGone(item, gone));
    if (kept.length === 0 || kept.length === items.length) return list;
    const conjunction = /\b(and|or)\b/.exec(list.replace(ITEM, ""))?.[0];
    if (!conjunction) return kept.join(", ");
    if (kept.length > 1) return `${kept.slice(0, -1).join(", ")} ${conjunction} ${kept.at(-1)}`;
    // Unless the clause ends here, a plural verb may follow.
    return /^([.;)]|$)/.test(text.slice(at + list.length)) ? kept.join("") : list;
  });
}

function withoutCommands(block: string, gone: Gone): string {
  const kept = block.split("\n").filter((line) => !gone.code(line));
  // The text before an example would make no sense with only its fences left.
  return kept.length > 2 ? kept.join("\n") : block;
}
