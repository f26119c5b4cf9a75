// Sets variables in the text of a .env file. Every other line stays as it is.

const QUOTES = ["'", "`"];

export function canBeSaved(value: string): boolean {
  return /^[!-~]+$/.test(value) && QUOTES.some((quote) => !value.includes(quote));
}

export function withVariables(text: string, variables: Record<string, string>): string {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  for (const [name, value] of Object.entries(variables)) {
    if (value && !canBeSaved(value))
      throw new Error(`${name} holds a space or an odd character. Check it.`);
    const line = new RegExp(
      String.raw`^(\s*(?:export\s+|set\s+|\$env:)?)${name}\s*=(?:.*?(\s+#[^"'\x60]*))?.*$`,
      "i",
    );
    // Of two lines for one name, the last counts.
    const at = lines.findLastIndex((each) => line.test(each));
    const [, opening = "", comment = ""] = line.exec(lines[at] ?? "") ?? [];
    lines[at === -1 ? lines.length : at] = `${opening}${name}=${quoted(value)}${comment}`;
  }
  return `${lines.join("\n")}\n`;
}

function quoted(value: string): string {
  const quote = /^[\w.:/@+=-]*$/.test(value) ? "" : QUOTES.find((each) => !value.includes(each));
  return `${quote}${value}${quote}`;
}
