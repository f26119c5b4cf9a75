// Puts a command's arguments into a template, in one pass, so that a `$1` in them stays a `$1`.
import { tooLarge } from "../../lib/text.ts";

const PLACEHOLDER = new RegExp(
  [
    /\\\$/,
    // Not `$100` or `$1.50`, which are prices.
    /\$(?<bare>[1-9](?![.,]?\d)|@|ARGUMENTS\b)/,
    /\$\{(?<name>[1-9]\d*|@|ARGUMENTS)(?::-(?<fallback>[^}$]*)|:(?<from>\d+)(?::(?<length>\d+))?)?\}/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);

export function expand(template: string, args: string, maxBytes: number): string {
  const words = wordsOf(args);
  /** How many of the words have found a place. */
  let used = 0;
  let size = Buffer.byteLength(template);

  function filling({
    bare,
    name = bare,
    fallback = "",
    from,
    length,
  }: Record<string, string | undefined>) {
    if (name === undefined) return "$";
    const single = /^\d/.test(name);
    const start = Math.max(0, Number(single ? name : (from ?? 1)) - 1);
    const end = start + (single ? 1 : Number(length ?? words.length));
    used = Math.max(used, end);
    // All of it is as it was typed, so that pasted code keeps its quotes and its lines.
    if (!single && from === undefined) return args || fallback;
    return (
      words
        .slice(start, end)
        .map(({ text }) => text)
        .join(" ") || fallback
    );
  }

  const filled = template.replace(PLACEHOLDER, (...match) => {
    const value = filling(match.at(-1));
    size += Buffer.byteLength(value);
    if (size > maxBytes)
      throw new Error(`${tooLarge("The filled template", maxBytes)} Give it less.`);
    return value;
  });
  // Words for which the template has no place are still the user's words.
  return `${filled}\n\n${args.slice(words[used]?.at ?? args.length)}`.trim();
}

/** A quote groups words only where it opens one, so "don't" is a word like any other. */
function wordsOf(args: string): { text: string; at: number }[] {
  const found = args.matchAll(/(?:"([^"]*)"|'([^']*)'|“([^“”]*)”)(?!\S)|\S+/g);
  return [...found].map((match) => {
    return { text: match[1] ?? match[2] ?? match[3] ?? match[0], at: match.index };
  });
}
