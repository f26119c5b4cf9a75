// A note is a Markdown file with YAML front matter. Requests, responses and types are all notes.
import { parseDocument } from "yaml";
import { isMap, jsonForTerminal, parseJson } from "../../../lib/json.ts";
import { wellFormed } from "../../../lib/text.ts";
import { keyOf, parseYaml } from "../../../lib/yaml.ts";
import { type Fields, InboxError } from "./model.ts";

const MOST_DEPTH = 30;

export interface Note {
  fields: Fields;
  /** Like `fields`, but a number or boolean is still the text that was typed: `007`, `1.10`. */
  written: Fields;
  body: string;
}

/** Writes each value as one line of JSON. That is valid YAML, and no text in it can act as syntax. */
export function formatNote(fields: Fields, body = ""): string {
  if (isTooDeep(fields)) {
    throw new InboxError("invalid", `The data is nested over ${MOST_DEPTH} deep. Flatten it.`);
  }
  const lines = Object.entries(fields).map(([key, value]) => {
    return `${/^[a-z_][a-z0-9_]*$/.test(key) ? key : toJson(key)}: ${toJson(value)}\n`;
  });
  // These would make the file look binary to whoever reads it next.
  const text = body.toWellFormed().replace(/[\0\ufffd]+/g, "\ufffd");
  return `---\n${lines.join("")}---\n${text.trim() && `\n${text.trimEnd()}\n`}`;
}

/** Undefined if there is no front matter. */
export function parseNote(text: string, file: string): Note | undefined {
  const span = frontMatterOf(text, file);
  if (!span) return undefined;
  const yaml = text.slice(span.start, span.end);
  const linesAbove = text.slice(0, span.start).replace(/[^\n]/g, "");
  const body = text.slice(span.end).replace(/^.*\n*/, "");
  return { ...(readPlain(yaml) ?? readYaml(linesAbove + yaml, file)), body: body.trimEnd() };
}

export function frontMatterOf(text: string, file: string) {
  const start = /^\s*-{3,}[ \t]*\n/.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const length = text.slice(start - 1).search(/\n-{3,}[ \t]*(\n|$)/);
  if (length === -1) {
    throw new Error(`${file}: the front matter never ends. Close it with a line of "---".`);
  }
  return { start, end: start + length };
}

/** A field's value, in whichever case and spelling its key is written. */
export function field(fields: Fields, name: string): unknown {
  if (Object.hasOwn(fields, name)) return fields[name];
  const key = Object.keys(fields).find((key) => /[^a-z_]/.test(key) && keyOf(key) === keyOf(name));
  return key === undefined ? undefined : fields[key];
}

/** Reads lines as `formatNote` writes them, many times faster than a YAML parser can. */
function readPlain(yaml: string) {
  const fields: Fields = {};
  const written: Fields = {};
  for (const line of yaml.split("\n").slice(0, -1)) {
    const [, key, text = ""] = /^([a-z][a-z0-9_]*): (.+)$/.exec(line) ?? [];
    const value = parseJson(text);
    if (!key || key in fields || value === undefined || isTooDeep(value)) return undefined;
    fields[key] = value;
    written[key] = typeof value === "number" || typeof value === "boolean" ? text.trim() : value;
  }
  return { fields, written };
}

function readYaml(typed: string, file: string) {
  const yaml = quoteProse(typed);
  const written = parseYaml(yaml, file).data ?? {};
  if (!isMap(written)) throw new Error(`${file}: the front matter must be "key: value" lines.`);
  if (Object.keys(written).some((key) => /\p{Cc}/u.test(key))) {
    throw new Error(`${file}: a key holds control characters, such as colour codes. Remove them.`);
  }
  if (isTooDeep(written)) throw new Error(`${file}: this is nested too deeply. Flatten it.`);
  // parseYaml has checked the size limits, but returns only strings. Parse again for typed values.
  const spaced = yaml.replace(/^[ \t]+/gm, (indent) => indent.replaceAll("\t", "  "));
  const values = withTypes(yaml) ?? withTypes(spaced) ?? {};
  const fields = Object.entries(written).map(([key, text]) => {
    return [key, Object.hasOwn(values, key) ? values[key] : text];
  });
  return { fields: Object.fromEntries(fields), written };
}

function withTypes(yaml: string): Fields | undefined {
  const document = parseDocument(yaml, { merge: true, uniqueKeys: false, logLevel: "error" });
  const values: unknown = document.errors.length === 0 && document.toJS();
  return isMap(values) ? values : undefined;
}

const PROSE = /^(title|message|description|comment|answer|request)[ \t]*:(.*)$(?!\n[ \t])/gim;

/** People write `comment: Yes: see #12` and `request: [[x]]`, which YAML takes for other things. */
function quoteProse(yaml: string): string {
  return yaml.replace(PROSE, (whole, key: string, rest: string) => {
    const value = rest.trim();
    const isLink = keyOf(key) === "request" && /^\[.*(\]\]|\))$/.test(value);
    const isProse = /^[^"'|>{[#]/.test(value) && /:( |$)| #/.test(value);
    return isLink || (isProse && keyOf(key) !== "request") ? `${key}: ${toJson(value)}` : whole;
  });
}

function toJson(value: unknown): string {
  // YAML does not allow these characters unescaped.
  return jsonForTerminal(wellFormed(value)).replace(/[\ufeff\ufffd-\uffff]/g, (character) => {
    return `\\u${character.charCodeAt(0).toString(16)}`;
  });
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MOST_DEPTH || Object.values(value).some((item) => isTooDeep(item, depth + 1));
}
