// Puts a command's arguments into a template, in one pass, so that a `$1` in them stays a `$1`.

/** `$1`, `$@` or `$ARGUMENTS`; in braces, with a `:-default` or a `:from:length`. */
const PLACEHOLDER =
  /\$(?:(?<bare>[1-9]\d*|@|ARGUMENTS\b)|\{(?<name>[1-9]\d*|@|ARGUMENTS)(?::-(?<fallback>[^}$]*)|:(?<from>\d+)(?::(?<length>\d+))?)?\})/g;

export function expand(template: string, args: string): string {
  // Words for which the template has no place are still the user's words.
  if (template.search(PLACEHOLDER) === -1) return `${template}\n\n${args}`.trim();

  const words = wordsOf(args);
  return template.replace(PLACEHOLDER, (...match) => {
    const { bare, name = bare, fallback = "", from, length } = match.at(-1);
    if (/^\d/.test(name)) return words[Number(name) - 1] || fallback;
    // All of it is as it was typed, so that pasted code keeps its quotes and its lines.
    if (from === undefined) return args || fallback;
    const rest = words.slice(Math.max(0, Number(from) - 1));
    return rest.slice(0, length === undefined ? undefined : Number(length)).join(" ");
  });
}

/** A quote groups words only where it opens one, so "don't" is a word like any other. */
function wordsOf(args: string): string[] {
  const found = args.matchAll(/"([^"]*)"(?!\S)|'([^']*)'(?!\S)|\S+/g);
  return [...found].map(([whole, double, single]) => double ?? single ?? whole);
}
