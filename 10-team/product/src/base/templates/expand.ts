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
  /** How many of the words a placeholder has used. */
  let used = 0;
  let size = Buffer.byteLength(template);

  function valueFor(groups: Record<string, string | undefined>): string {
    const { bare, name = bare, fallback = "", from, length } = groups;
    if (name === undefined) return "$";
    const single = /^\d/.test(name);
    const start = Math.max(0, Number(single ? name : (from ?? 1)) - 1);
    const end = start + (single ? 1 : Number(length ?? words.length));
    used = Math.max(used, end);
    // `$ARGUMENTS` is the text as typed, so that pasted code keeps its quotes and its lines.
    if (!single && from === undefined) return args || fallback;
    const chosen = words.slice(start, end).map(({ text }) => text);
    return chosen.join(" ") || fallback;
  }

  const filled = template.replace(PLACEHOLDER, (...match) => {
    const value = valueFor(match.at(-1));
    size += Buffer.byteLength(value);
    if (size > maxBytes)
      throw new Error(`${tooLarge("The filled template", maxBytes)} Give it less.`);
    return value;
  });
  // Words that no placeholder used are appended.
  return `${filled}\n\n${args.slice(words[used]?.at ?? args.length)}`.trim();
}

/** A quotation mark groups words only at the start of a word, so "don't" is an ordinary word. */
function wordsOf(args: string): { text: string; at: number }[] {
  const found = args.matchAll(/(?:"([^"]*)"|'([^']*)'|“([^“”]*)”)(?!\S)|\S+/g);
  return [...found].map((match) => {
    return { text: match[1] ?? match[2] ?? match[3] ?? match[0], at: match.index };
  });
}
