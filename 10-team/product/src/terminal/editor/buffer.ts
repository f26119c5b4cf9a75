// The text being typed, and a cursor that moves by what a person sees as one character.
import { printable } from "../../lib/text.ts";
import { charactersOf } from "../../lib/width.ts";

/** Cursor moves look only this far, so that they stay fast after a huge paste. */
const NEARBY = 200;

export class TextBuffer {
  text = "";
  cursor = 0;
  #cut = "";
  readonly #undo: { text: string; cursor: number }[] = [];

  get before(): string {
    return this.text.slice(0, this.cursor);
  }

  set(text: string): void {
    this.#replace(0, this.text.length, text);
  }

  insert(text: string): void {
    this.#replace(this.cursor, this.cursor, text);
  }

  /** Deletes between the cursor and a position. More than one character is kept for `yank`. */
  deleteTo(position: number): void {
    const [from, to] = [Math.min(position, this.cursor), Math.max(position, this.cursor)];
    if (position !== this.left() && position !== this.right())
      this.#cut = this.text.slice(from, to) || this.#cut;
    this.#replace(from, to, "");
  }

  yank(): void {
    this.insert(this.#cut);
  }

  undo(): void {
    Object.assign(this, this.#undo.pop());
  }

  left(): number {
    return this.cursor - (charactersOf(this.#behind()).at(-1)?.length ?? 0);
  }

  right(): number {
    return this.cursor + (charactersOf(this.#ahead())[0]?.length ?? 0);
  }

  wordLeft(): number {
    return (
      this.cursor -
      (/[\p{L}\p{M}\p{N}_]*[^\p{L}\p{M}\p{N}_]*$/u.exec(this.#behind())?.[0].length ?? 0)
    );
  }

  wordRight(): number {
    return (
      this.cursor +
      (/^[^\p{L}\p{M}\p{N}_]*[\p{L}\p{M}\p{N}_]*/u.exec(this.#ahead())?.[0].length ?? 0)
    );
  }

  lineStart(at = this.cursor): number {
    return at === 0 ? 0 : this.text.lastIndexOf("\n", at - 1) + 1;
  }

  lineEnd(at = this.cursor): number {
    const end = this.text.indexOf("\n", at);
    return end === -1 ? this.text.length : end;
  }

  /** Moves to the line above or below. Returns false if there is none. */
  moveByLine(direction: -1 | 1): boolean {
    const inLine = direction === -1 ? this.lineStart() - 1 : this.lineEnd() + 1;
    if (inLine < 0 || inLine > this.text.length) return false;
    const column = this.cursor - this.lineStart();
    const start = this.lineStart(inLine);
    const line = this.text.slice(start, this.lineEnd(inLine));
    this.cursor =
      start + (new Intl.Segmenter().segment(line).containing(column)?.index ?? line.length);
    return true;
  }

  #behind(): string {
    return this.text.slice(Math.max(0, this.cursor - NEARBY), this.cursor);
  }

  #ahead(): string {
    return this.text.slice(this.cursor, this.cursor + NEARBY);
  }

  #replace(from: number, to: number, given: string): void {
    // The editor draws this text unfiltered, and a paste or a file name may hold control sequences.
    const text = printable(given);
    // Undo removes a whole word, not one letter.
    const withinWord = from === to && /^\w\w$/.test((this.text[from - 1] ?? "") + text);
    if (!withinWord) this.#undo.push({ text: this.text, cursor: this.cursor });
    if (this.#undo.length > 100) this.#undo.shift();
    this.text = this.text.slice(0, from) + text + this.text.slice(to);
    this.cursor = from + text.length;
  }
}
