// Changes some keys in a Markdown file's front matter, and leaves the other lines untouched.
import { split } from "./front-matter.ts";
import { keyOf, parseYaml } from "./yaml.ts";

/** A key whose value is undefined is removed. With no `body`, the old one stays. */
export function editDefinition(text: string, file: string, changes: object, body?: string): string {
  const old = split(text, file);
  const entries = entriesIn(old.yaml);
  for (const [key, value] of Object.entries(changes)) {
    const at = entries.findIndex((entry) => isFor(entry, key));
    const entry = value === undefined ? [] : [`${key}: ${onOneLine(value)}`];
    if (at === -1) entries.push(...entry);
    else entries.splice(at, 1, ...entry);
  }
  return ["---", ...entries, "---", "", `${(body ?? old.body).trim()}\n`].join("\n");
}

/** What a key holds, as it is written: every scalar is text, and `${NAME}` is not filled in. */
export function writtenValue(text: string, file: string, key: string): unknown {
  const entry = entriesIn(split(text, file).yaml).find((entry) => isFor(entry, key));
  return entry && Object.values(Object(parseYaml(entry, file).data))[0];
}

/** An entry is a line that starts at the margin, with the indented lines and list items under it. */
function entriesIn(yaml: string): string[] {
  return yaml
    .trim()
    .split(/\n(?=[^\s-])/)
    .filter(Boolean);
}

function isFor(entry: string, key: string): boolean {
  return keyOf(entry.split(":", 1)[0]) === keyOf(key);
}

/** JSON is valid YAML. `JSON.stringify` escapes every line break but U+2028 and U+2029. */
function onOneLine(value: unknown): string {
  return JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}
