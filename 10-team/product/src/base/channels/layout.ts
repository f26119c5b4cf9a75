// Lays out tables and buttons for a chat app.
import { widthOf } from "../../lib/width.ts";

/** The lines of a table in fixed-width text, with a rule under the first row. */
export function alignTable(rows: string[][], ruleCharacter: string, maxColumn = Infinity) {
  const widths: number[] = [];
  for (const [column, cell] of rows.flatMap((row) => [...row.entries()])) {
    widths[column] = Math.min(maxColumn, Math.max(widths[column] ?? 0, widthOf(cell)));
  }
  const rule = widths.map((width) => ruleCharacter.repeat(width));
  const pad = (cell: string, column: number) =>
    cell + " ".repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
  return rows.toSpliced(1, 0, rule).map((row) => row.map(pad).join("  ").trimEnd());
}

export function inRows<Item>(items: Item[], perRow: number): Item[][] {
  return [...Map.groupBy(items, (_, index) => Math.floor(index / perRow)).values()];
}
