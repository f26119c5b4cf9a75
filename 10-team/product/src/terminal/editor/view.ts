// Draws the editor: the prompt and the text, and under them the hints.
import { columns } from "../../lib/columns.ts";
import { printable } from "../../lib/text.ts";
import { fitted } from "../../lib/width.ts";
import type { Prompt } from "../prompt.ts";
import type { Screen } from "../screen.ts";
import type { TextBuffer } from "./buffer.ts";
import type { Suggestions } from "./completion.ts";
import { layOut } from "./layout.ts";

const PROMPT = "you> ";
const INDENT = " ".repeat(PROMPT.length);
const MOST_HINTS = 6;
const MOST_ECHOED = 20_000;

export function drawEditor(
  screen: Screen,
  buffer: TextBuffer,
  hints: string[],
  turn: Pick<Prompt, "busy" | "listing">,
): void {
  const { live, paint } = screen;
  const waiting = turn.listing().map((row) => paint.muted(fitted(printable(row), live.width)));
  const above = ["", ...waiting].slice(-Math.floor(live.height / 3));
  // Hide an empty prompt during a turn, since it would suggest that the turn is over.
  if (turn.busy && buffer.text.trim() === "") {
    screen.showBelow(waiting.length > 0 ? above : []);
    return;
  }

  const shown = hints.slice(0, Math.floor(live.height / 2));
  const width = live.width - PROMPT.length;
  const { rows, cursor, scrolled } = layOut(
    buffer.text,
    buffer.cursor,
    width,
    live.height - shown.length - above.length,
  );
  const prompt = paint.user(scrolled ? "   ↑ " : PROMPT);
  const text = rows.map((row, index) => (index === 0 ? prompt : INDENT) + row);
  const under = shown.map((hint) => paint.muted(INDENT + fitted(printable(hint), width)));
  const place = { row: above.length + cursor.row, column: cursor.column + PROMPT.length };
  screen.showBelow([...above, ...text, ...under], place);
}

/** Shows what was entered, as ordinary text that scrolls away. */
export function echo(screen: Screen, text: string): void {
  const shown = text.length > MOST_ECHOED ? `${text.slice(0, MOST_ECHOED)}…` : text;
  screen.endLine();
  screen.write(`\n${PROMPT}`, "user");
  screen.write(`${shown.replaceAll("\n", `\n${INDENT}`)}\n`);
}

export function hintsFor({ choices, hint }: Suggestions): string[] {
  if (choices.length === 0) return hint ? [hint] : [];
  const rows = columns(choices.slice(0, MOST_HINTS).map(({ value, hint = "" }) => [value, hint]));
  const more = choices.length - MOST_HINTS;
  return [...rows.split("\n"), ...(more > 0 ? [`and ${more} more`] : [])];
}
