// The entries that the course's changelog has gained between two commits.

import { tryGit } from "../git.ts";
import { parseBlocks } from "../markdown.ts";

/** A paragraph, a block of code, an item of a list or a row of a table. */
interface Entry {
  text: string;
  /** What it needs to be understood: its headings, and its table's header. */
  context: string[];
  /** True for a paragraph or code, which needs blank lines around it. Items and rows have none. */
  isBlock: boolean;
}

/** As Markdown. An entry that was only moved, as under a new release's heading, is not new. */
export function changelogBetween(root: string, older: string, newer: string): string {
  const entriesAt = (commit: string) =>
    entriesOf(String(tryGit(root, ["cat-file", "blob", `${commit}:CHANGELOG.md`]).output));
  return render(newEntries(entriesAt(older), entriesAt(newer)));
}

/** Two releases may have the same entry. The newer release is higher on the page, so its copy is the new one. */
function newEntries(older: Entry[], newer: Entry[]): Entry[] {
  const unwrapped = ({ text }: Entry) => text.replace(/\s+/g, " ");
  const known = Map.groupBy(older, unwrapped);
  const added: Entry[] = [];
  for (const entry of newer.toReversed()) {
    const match = known.get(unwrapped(entry))?.pop();
    if (!match) added.unshift(entry);
  }
  return added;
}

function render(entries: Entry[]): string {
  let page = "";
  let last: Entry | undefined;
  for (const entry of entries) {
    const firstNew = entry.context.findIndex((line, index) => line !== last?.context[index]);
    const context = firstNew < 0 ? [] : entry.context.slice(firstNew);
    const continues =
      !entry.isBlock && !last?.isBlock && String(entry.context) === String(last?.context);
    page += continues ? "\n" : "\n\n";
    page += context.map((line) => (line.startsWith("#") ? `${line}\n\n` : `${line}\n`)).join("");
    page += entry.text;
    last = entry;
  }
  return page.trim();
}

function entriesOf(page: string): Entry[] {
  const entries: Entry[] = [];
  let headings: string[] = [];
  for (const { token } of parseBlocks(page)) {
    const text = token.raw.trimEnd();
    if (token.type === "heading") {
      // The page's title is left out.
      headings = token.depth > 1 ? [...headings.slice(0, token.depth - 2), text] : [];
    } else if (token.type === "list") {
      const items = token.items.map((item) => item.raw.trimEnd());
      entries.push(...items.map((text) => ({ text, context: headings, isBlock: false })));
    } else if (token.type === "table") {
      const [header, rule, ...rows] = text.split("\n");
      const context = [...headings, `${header}\n${rule}`];
      entries.push(...rows.map((text) => ({ text, context, isBlock: false })));
    } else {
      entries.push({ text, context: headings, isBlock: true });
    }
  }
  return entries;
}
