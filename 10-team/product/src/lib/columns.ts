// Formats two aligned columns.

const WIDEST_TERM = 26;

export function columns(rows: [term: string, text: string][]): string {
  const width = rows.reduce((widest, [term]) => Math.max(widest, term.length), 0);
  const padded = rows.map(
    ([term, text]) => `${term.padEnd(Math.min(width, WIDEST_TERM))}  ${text}`,
  );
  return padded.map((line) => line.trimEnd()).join("\n");
}
