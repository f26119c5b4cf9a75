// Finds the lines of a PDF whose gaps line up, and writes them as a Markdown table, so that a figure
// stays under its column's heading. Two phrases of one line never make up one column.
import { distance, gapBetween, type Line, PARAGRAPH_GAP, type Span } from "./pdf-words.ts";
import { table } from "./table.ts";

/** In heights of the text. */
const TABLE_GAP = 4;
const MOST_LINES_IN_A_CELL = 8;
/** An amount, with its sign or currency, or the dash that stands for none. */
const FIGURE = /^(\P{L}*|\p{L}{0,3}\P{L}*\d\P{L}*\p{L}{0,3})$/u;

const overlap = (first: Span, second: Span) => gapBetween(first, second) < 0;

/** The table that starts at this line, if one does, and how many lines it takes. */
export function tableAt(lines: Line[], start: number) {
  const rows: Line[] = [];
  let columns: Span[] = [];
  // A line of one phrase may be a cell that has wrapped, but a table does not end with one.
  let found = { length: 0, columns };
  for (let at = start; at < lines.length; at++) {
    const [line = [], next = []] = [lines[at], lines[at + 1]];
    if (rows.length === 0 ? line.length < 2 : startsAnother(line, rows, columns)) break;
    if (rows.length - found.length >= MOST_LINES_IN_A_CELL) break;
    if (fits(line, rows, columns)) {
      columns = widened(columns, line);
    } else {
      // A row such as a subtotal may reach over several columns, if the table goes on below it.
      const goesOn = next.length > 2 && fits(next, rows, columns) && staysApart(next, columns);
      if (!goesOn || rows.length < 2 || !staysApart(line, columns)) break;
    }
    rows.push(line);
    if (line.length > 1) found = { length: rows.length, columns };
  }
  if (found.length < 2) return undefined;
  const cells = rows.slice(0, found.length).map((row) => cellsOf(row, found.columns));
  return { length: found.length, text: table(withHeadingsJoined(cells)) };
}

/** Whether a line is far below the table, or is the headings of another. */
function startsAnother(line: Line, rows: Line[], columns: Span[]): boolean {
  const [first = [], above = []] = [rows[0], rows.at(-1)];
  const gap = distance(above, line);
  if (gap > TABLE_GAP) return true;
  if (line.length < 2 || line.some(({ text }) => FIGURE.test(text))) return false;
  if (line.every(({ text }, at) => text === first[at]?.text)) return true;
  // The first row below the headings may fill one more column than they do.
  const isNewShape = rows.length > 1 ? !staysApart(line, columns) : line.length > first.length + 1;
  return isNewShape && (gap > PARAGRAPH_GAP || above.length === 1);
}

/** Whether each column has at most one of the line's phrases, and each phrase is in one column. */
function fits(line: Line, rows: Line[], columns: Span[]): boolean {
  const isIn = (column: Span, row: Line = []) => row.some((phrase) => overlap(phrase, column));
  const isOnlyHeading = (column: Span) => !rows.slice(1).some((row) => isIn(column, row));

  function isInOneColumn(phrase: Span): boolean {
    const reached = columns.filter((column) => overlap(phrase, column));
    if (reached.length < 2) return true;
    // A long cell may reach from the shorter ones above it to their heading.
    const [heading, ...others] = reached.filter((column) => isIn(column, rows[0]));
    return reached.length === 2 && others.length === 0 && !!heading && isOnlyHeading(heading);
  }

  const isCrowded = (column: Span) => line.filter((phrase) => overlap(phrase, column)).length > 1;
  return line.every(isInOneColumn) && !widened(columns, line).some(isCrowded);
}

/** Whether each phrase starts in a column of its own. */
function staysApart(line: Line, columns: Span[]): boolean {
  const places = line.map((phrase) => columns.findIndex((column) => overlap(phrase, column)));
  return !places.includes(-1) && new Set(places).size === line.length;
}

function widened(columns: Span[], line: Line): Span[] {
  const all: Span[] = [];
  for (const span of [...columns, ...line].sort((first, second) => first.left - second.left)) {
    const last = all.at(-1);
    if (last && overlap(last, span)) last.right = Math.max(last.right, span.right);
    else all.push({ left: span.left, right: span.right });
  }
  return all;
}

function cellsOf(row: Line, columns: Span[]): string[] {
  const cells = columns.map(() => "");
  for (const phrase of row) {
    // A phrase with no width overlaps nothing.
    const at = columns.findIndex((column) => gapBetween(phrase, column) <= 0);
    cells[at] = `${cells[at]} ${phrase.text}`.trim();
  }
  return cells;
}

/**
 * A heading may miss the cells below it, and so seem to be a column of its own. Figures are set to
 * the right, so their heading is on their left. Words are set to the left, so theirs is on their right.
 */
function withHeadingsJoined(rows: string[][]): string[][] {
  const filled = (column: number) => rows.flatMap((row, at) => (row[column] ? at : []));
  const isFigures = (column: number) => rows.every((row) => FIGURE.test(row[column] ?? ""));
  const isAbove = (heading: number, body: number) =>
    (filled(heading).at(-1) ?? 0) < (filled(body)[0] ?? 0);

  for (let left = (rows[0]?.length ?? 0) - 2; left >= 0; left--) {
    const right = left + 1;
    const isOneColumn =
      (isAbove(left, right) && isFigures(right)) || (isAbove(right, left) && !isFigures(left));
    if (!isOneColumn) continue;
    for (const row of rows) row.splice(left, 2, row[left] || row[right] || "");
  }
  return rows;
}
