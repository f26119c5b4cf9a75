// Breaks the text being typed into rows of the screen, and finds the cursor among them.
import { charactersOf, widthOf } from "../../lib/width.ts";

/** At most `height` rows, around the cursor. Only the text near it is looked at. */
export function layOut(text: string, cursor: number, width: number, height: number) {
  const span = width * height * 2;
  // Rounded to a multiple of `span`, so that the rows do not shift at every key.
  const from = Math.max(0, Math.floor(cursor / span) - 1) * span;
  const rows = [""];
  let column = 0;
  let place = { row: 0, column: 0 };
  let offset = from;

  // The extra space gives the cursor a cell at the end of the text.
  for (const character of [...charactersOf(text.slice(from, cursor + span)), " "]) {
    const shown = character === "\t" ? "    " : character;
    const cells = character === "\n" ? 0 : widthOf(shown);
    if (column + cells > width) {
      rows.push("");
      column = 0;
    }
    if (offset <= cursor) place = { row: rows.length - 1, column };
    offset += character.length;
    if (character === "\n") rows.push("");
    else rows[rows.length - 1] += shown;
    column = character === "\n" ? 0 : column + cells;
  }

  const top = Math.max(0, Math.min(place.row - Math.floor(height / 2), rows.length - height));
  return {
    rows: rows.slice(top, top + height),
    cursor: { row: place.row - top, column: place.column },
    scrolled: from > 0 || top > 0,
  };
}
