// Writes anydoc's model of a document as Markdown. Its own writer leaves merged cells blank, and
// escapes characters such as `_`, which would stop a secret from being recognised and masked.
import type { Block, CellSlot, Document, Inline, List } from "@firecrawl/anydoc-wasm";
import { type Section, textBudget } from "../job.ts";
import { MERGED, table } from "./table.ts";

/** A heading of this level or above starts a section. */
const SECTION_LEVEL = 2;

/** In a presentation, anydoc gives the speaker's notes as a quotation. */
export function sectionsOf({ blocks, notes }: Document, isPresentation: boolean): Section[] {
  const noteNumbers = new Map(notes.map(({ id }, index) => [id, index + 1]));

  function inlineText(inline: Inline): string {
    const { kind, text = "", content, target, alt, style } = inline;
    switch (kind) {
      case "text":
        return style?.strike && text.trim() ? `~~${text}~~` : text;
      case "link":
        return target?.kind === "external"
          ? `[${joined(content)}](${target.value})`
          : joined(content);
      case "image":
        return alt ? `[Picture, not shown: ${alt}]` : "[Picture, not shown]";
      case "noteRef":
        return `[^${noteNumbers.get(inline.noteId ?? "") ?? "?"}]`;
      case "lineBreak":
        return "\n";
      case "math":
        return `$${text}$`;
      case "checkbox":
        return inline.checked ? "[x] " : "[ ] ";
      case "anchor":
        return "";
    }
  }

  function joined(inlines: Inline[] = []): string {
    return inlines.map(inlineText).join("");
  }

  function blockText(block: Block): string {
    const { kind, level = 1, content, text = "", list } = block;
    switch (kind) {
      case "heading":
        return `${"#".repeat(level)} ${joined(content).replaceAll("\n", " ").trim()}`;
      case "paragraph":
        return joined(content);
      case "list":
        return list ? listText(list) : "";
      case "table":
        return table(
          block.table?.grid.map((row, index) => row.map((slot) => cellText(slot, index))) ?? [],
        );
      case "blockQuote": {
        const quoted = blocksText(block.blocks);
        return isPresentation ? `Speaker notes: ${quoted}` : quoted.replace(/^/gm, "> ");
      }
      case "codeBlock":
        return `\`\`\`\n${text}\n\`\`\``;
      case "math":
        return `$$${text}$$`;
      case "rule":
        return "---";
    }
  }

  function blocksText(some: Block[] = [], between = "\n\n"): string {
    return some
      .map(blockText)
      .filter((text) => text.trim())
      .join(between);
  }

  function cellText({ cell, originRow = 0 }: CellSlot, row: number): string {
    if (cell) return blocksText(cell.blocks, "\n");
    return originRow < row ? MERGED.above : MERGED.left;
  }

  function listText({ marker, start, items }: List): string {
    const lines = items.map(({ blocks, markerLabel }, index) => {
      const label = markerLabel ?? labelOf(marker, start + index);
      return `${label} ${blocksText(blocks, "\n").replaceAll("\n", "\n   ")}`;
    });
    return lines.join("\n");
  }

  const spend = textBudget();
  const sections: Section[] = [];
  for (const block of blocks) {
    const text = spend(blockText(block));
    if (text.trim() === "") continue;
    const isTitle = block.kind === "heading" && (block.level ?? 1) <= SECTION_LEVEL;
    sections.push({ title: isTitle ? joined(block.content) : undefined, text });
  }
  const footnotes = notes.map(
    (note, index) => `[^${index + 1}]: ${blocksText(note.blocks, " ").trim()}`,
  );
  if (notes.length > 0) sections.push({ title: "Footnotes", text: spend(footnotes.join("\n")) });
  return sections;
}

/** As the document shows it, since a contract refers to its clauses by these. */
function labelOf(marker: List["marker"], number: number): string {
  if (marker === "bullet") return "-";
  let label = String(number);
  if (marker.endsWith("Alpha") && number >= 1 && number <= 26) label = (number + 9).toString(36);
  if (marker.endsWith("Roman") && number >= 1 && number < 40) {
    const ones = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    label = "x".repeat(number / 10) + ones[number % 10];
  }
  return `${marker.startsWith("upper") ? label.toUpperCase() : label}.`;
}
