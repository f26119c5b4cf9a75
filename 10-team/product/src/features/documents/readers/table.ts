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

/** The first row becomes the header, since Markdown needs one. */
export function table([first = [], ...rest]: string[][]): string {
  return [tableHead(first), ...rest.map(tableRow)].join("\n");
}
