// Fits two columns of text to a phone.

/** A phone shows about this many characters of a code block before it wraps the line. */
export const NARROW = 34;

/** Wraps the second column, after a comma if it can, and otherwise after a word. */
export function narrowColumns(rows: [term: string, text: string][]): string {
  const indent = Math.max(...rows.map(([term]) => term.length)) + 2;
  const room = NARROW - indent;
  const endings = [`.{0,${room - 1}}$`, `.{0,${room - 2}},(?= )`, `.{0,${room - 1}}(?= )`, "\\S*"];
  const line = new RegExp(`\\S(?:${endings.join("|")})`, "g");

  const lines = rows.flatMap(([term, text]) => {
    const [first = "", ...rest] = text.match(line) ?? [];
    // A word that is too long for the column, such as a zone's name, starts further to the left.
    const indented = rest.map((each) => each.padStart(Math.min(indent + each.length, NARROW)));
    return [term.padEnd(indent) + first, ...indented];
  });
  return lines.join("\n");
}
