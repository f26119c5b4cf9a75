// Reports the last lines of a running command's output, a few times a second. However much the
// command prints, only a few kilobytes are kept or examined.
import { stripVTControlCharacters } from "node:util";
import { redact, startOfPartialSecret } from "../../lib/secrets.ts";
import { printable } from "../../lib/text.ts";

/** A command that ends sooner reports nothing: its result follows at once. */
const EVERY_MS = 200;
const MOST_LINES = 20;
const MOST_CHARACTERS = 4000;
/** Room for the rest of an escape sequence whose start has been cut off. */
const ESCAPE_LENGTH = 32;
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNFINISHED = /(\r|\x1b[[(]?[0-?]*|\x1b\][^\x07\x1b\n]*\x1b?)$/;

/** Dispose of it when the command has ended. */
export function liveOutput(secrets: string[], report: (text: string) => void) {
  /** Text that has been cut may begin with the end of a secret, so this much of it is not shown. */
  const margin = Math.max(0, ...secrets.map(({ length }) => length)) + ESCAPE_LENGTH;
  let tail = "";
  let isCut = false;
  let reported = "";
  let timer: NodeJS.Timeout | undefined;

  function write(chunk: string): void {
    isCut ||= tail.length + chunk.length > MOST_CHARACTERS + margin;
    tail = (tail + chunk).slice(-MOST_CHARACTERS - margin);
    timer ??= setTimeout(flush, EVERY_MS);
  }

  function flush(): void {
    timer = undefined;
    // Colours go first, since a program such as grep may put them in the middle of a secret.
    const masked = redact(withoutControls(tail), secrets);
    const text = lastLines(masked.slice(isCut ? margin : 0, startOfPartialSecret(masked, secrets)));
    if (text !== reported) report(text);
    reported = text;
  }

  return { write, [Symbol.dispose]: () => clearTimeout(timer) };
}

/** Keeps each carriage return that goes back over a line. */
function withoutControls(output: string): string {
  const whole = output.replace(UNFINISHED, "").replaceAll("\r\n", "\n");
  return stripVTControlCharacters(whole).split("\r").map(printable).join("\r");
}

/** A progress bar redraws its line after a carriage return. Only its latest state is kept. */
function lastLines(text: string): string {
  const lines = text.trimEnd().split("\n").slice(-MOST_LINES);
  const latest = lines.map((line) => line.split("\r").findLast(Boolean) ?? "");
  return latest.join("\n").toWellFormed();
}
