// Reads a definition: a Markdown file that may open with YAML between two `---` lines.
import matter from "gray-matter";
import * as z from "zod";
import { parseSettings, type Reading } from "./settings.ts";
import { straySetting } from "./stray-settings.ts";
import { excerpt } from "./text.ts";
import { readTextFile } from "./text-file.ts";
import { keyOf } from "./yaml.ts";

/** gray-matter takes quadratic time over a run of blank lines. */
const MOST_BLANKS = 4096;

export function readDefinition<Data>(file: string, schema: z.ZodType<Data>, reading: Reading) {
  return parseDefinition(readTextFile(file, reading.maxBytes), file, schema, reading);
}

export function parseDefinition<Data>(
  text: string,
  file: string,
  schema: z.ZodType<Data>,
  reading: Reading,
) {
  const { yaml, body } = split(text, file);
  const keys = schema instanceof z.ZodObject ? Object.keys(schema.shape).map(keyOf) : [];
  if (reading.limitKeys) refuseStray(text, body, file, keys, reading.limitKeys);
  const data = parseSettings(quoteProse(yaml, keys), file, schema, reading);
  return { data, body: body.trim() };
}

function refuseStray(text: string, body: string, file: string, keys: string[], limits: string[]) {
  const lines = body.replace(/\p{Cf}/gu, "").split("\n");
  const stray = straySetting(lines, { keys, limits, hasFrontMatter: body !== text });
  if (!stray) return;
  const line = text.split("\n").length - lines.length + stray.index + 1;
  throw new Error(
    `${file}:${line}: "${stray.key}" is outside the front matter, and would have no effect. ` +
      'Settings go between two lines of "---" at the very top, above any title. If it is prose, reword it.',
  );
}

/** `yaml` is padded at the top, so that its line numbers are those of the file. */
export function split(text: string, file: string): { yaml: string; body: string } {
  const opening = /^\s*-{3,}(?!-)(.*)\n/.exec(text);
  if (!opening) return { yaml: "", body: text };
  const [fence] = opening;
  const language = excerpt(opening[1] ?? "", 20);
  const line = fence.split("\n").length - 1;
  const refuse = (cause: string) => new Error(`${file}:${line}: the front matter ${cause}.`);

  // gray-matter would execute a `---js` block, so any other language is refused here.
  if (!/^(ya?ml)?$/i.test(language)) throw refuse(`must be YAML. Remove "${language}"`);
  const rest = text.slice(fence.length - 1).replace(/\n-{3,}[ \t]*(?=\n|$)/, "\n---");
  const end = rest.indexOf("\n---");
  if (end === -1) throw refuse('never ends. Close it with a line of "---"');
  const gaps = rest.slice(0, end).match(/\s+/g) ?? [];
  if (gaps.some((gap) => gap.length > MOST_BLANKS)) {
    throw refuse("holds thousands of blanks in a row. Remove them");
  }

  const parts = matter(`---${rest}`, { engines: { yaml: () => ({}) } });
  return { yaml: "\n".repeat(line - 1) + parts.matter, body: parts.content };
}

/** A key whose value is free text, with any indented lines that continue it. */
const PROSE = /^(name|description|argument-hint|schedule)[ \t]*:(.*(?:\n+[ \t].*)*)/gim;
const ALREADY_YAML =
  /^(?:[|>][-+\d]*\s*(?:#.*)?\n.*|(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?:\s+#.*)?)$/s;

/** To YAML, `: ` in `description: Use when: asked` starts a map, and ` #1` starts a comment. */
function quoteProse(yaml: string, keys: string[]): string {
  return yaml.replace(PROSE, (whole, key: string, written: string) => {
    const value = written.trim();
    if (ALREADY_YAML.test(value)) return `${key}: ${written}`;
    // A setting that was indented by mistake is left unquoted, so that the YAML parser reports it.
    const indented = written.match(/(?<=\n)[ \t]+[\w-]+(?=:)/g) ?? [];
    if (indented.some((word) => keys.includes(keyOf(word)))) return whole;
    const prose = /^(name|schedule)$/i.test(key) ? value.replace(/(^|\s)# .*/, "") : value;
    const lineBreaks = "\n".repeat(whole.split("\n").length - 1);
    return `${key}: ${JSON.stringify(prose.replace(/\s+/g, " "))}${lineBreaks}`;
  });
}
