// Writes rows of cells as a Markdown table.

/** Markdown has no merged cells. These stand where a cell above, or to the left, reaches over. */
export const MERGED = { above: "(merged ↑)", left: "(merged ←)" };

export function tableRow(cells: string[]): string {
  const escaped = cells.map((cell) =>
    cell
      .trim()
      .replaceAll("|", "\\|")
      .replace(/[\r\n]+/g, "<br>"),
  );
  return `| ${escaped.join(" | ")} |`;
}

export function tableHead(cells: string[]): string {
  return `${tableRow(cells)}\n${tableRow(cells.map(() => "---"))}`;
}

/** The first row becomes the header, since Markdown needs one. Empty rows are left out. */
export function table(rows: string[][]): string {
  const filled = rows.filter((row) => row.some((cell) => cell.trim()));
  const [first, ...rest] = filled;
  if (!first) return "";
  // Markdown drops the cells that have no header.
  const width = filled.reduce((widest, { length }) => Math.max(widest, length), 0);
  const header = Array.from({ length: width }, (_, at) => first[at] ?? "");
  return [tableHead(header), ...rest.map(tableRow)].join("\n");
}
