// Reads the text of a .env file. Node's own parser cuts a value at any `#` and at an inner quote.

const ASSIGNMENT = /^(?:export\s+|set\s+|\$env:)?([\w.-]+)\s*=(.*)$/is;
/** The closing quote for each opening one. Word processors put in the curly ones. */
const CLOSING = new Map(Object.entries({ '"': '"', "'": "'", "`": "`", "“": "”", "‘": "’" }));

/** If a name is set twice, the later non-empty value wins. Warnings never show a value. */
export function parseEnvText(text: string, warn: (line: number, problem: string) => void) {
  const lines = text.split("\n").map((line) => line.trim());
  const values = new Map<string, string>();
  let hasStray = false;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (line === "" || line.startsWith("#")) continue;
    const [, name, rest = ""] = ASSIGNMENT.exec(line) ?? [];
    if (!name) {
      if (!hasStray) warn(at + 1, "this line is ignored. Write it as NAME=value.");
      hasStray = true;
      continue;
    }
    const { value, lastLine = at, problem } = valueFrom(rest, lines, at);
    if (problem) warn(at + 1, `${name} ${problem}`);
    if (value !== "") {
      if ((values.get(name) ?? value) !== value) {
        warn(at + 1, `${name} is set again, and the earlier value is ignored. Remove one.`);
      }
      values.set(name, value);
    }
    at = lastLine;
  }
  return values;
}

interface Value {
  value: string;
  lastLine?: number;
  problem?: string;
}

function valueFrom(written: string, lines: string[], at: number): Value {
  const rest = written.trimStart();
  const quote = CLOSING.get(rest.charAt(0));
  if (!quote) {
    // As in a shell, `#` starts a comment only after a space. `KEY=#your key` is also a comment.
    const value = /^#.*\s/.test(written) ? "" : (written.split(/\s#/, 1)[0] ?? "").trim();
    return { value, problem: unexpanded(value) };
  }

  const inner = upToClosing(rest.slice(1), quote);
  if (inner !== undefined) return quoted(inner, quote);
  // A value over several lines, such as a certificate, ends on the next line that has the quote.
  let lastLine = at + 1;
  const hasQuote = (line = "") => line.includes(quote) || line.includes(rest.charAt(0));
  while (lastLine < lines.length && !hasQuote(lines[lastLine])) lastLine++;
  const end = upToClosing(lines[lastLine] ?? "", quote);
  if (rest.includes(quote, 1) || end === undefined || end.includes(quote)) {
    const problem = "has quotes that do not enclose its value, so they count as part of it.";
    return { value: rest, problem };
  }
  const whole = [rest.slice(1), ...lines.slice(at + 1, lastLine), end].join("\n");
  return { ...quoted(whole, quote), lastLine };
}

/** The text before the closing quote, which must end the line or be followed by a comment. */
function upToClosing(text: string, quote: string): string | undefined {
  const closing =
    new RegExp(`${quote}(?:\\s+#|$)`).exec(text) ?? new RegExp(`${quote}#`).exec(text);
  return closing ? text.slice(0, closing.index) : undefined;
}

function quoted(inner: string, quote: string): Value {
  if (quote !== '"' && quote !== "”") return { value: inner };
  const value = inner.replaceAll("\\n", "\n").replaceAll('\\"', '"');
  return { value, problem: unexpanded(value) };
}

function unexpanded(value: string): string | undefined {
  if (!/\$\{\w+\}|^\$[A-Z][A-Z_]+$|^\$\(.*\)$/.test(value)) return undefined;
  return "is used as it is written, with no $ expanded. Write the value out, or put it in single quotes.";
}
