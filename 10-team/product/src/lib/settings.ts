// Validates YAML against a zod schema. Key spelling is lenient, and errors give the file and line.
import * as z from "zod";
import type { Env } from "./env.ts";
import { isSpellingOf, looksLikeLimit } from "./limit-keys.ts";
import { didYouMean, isNearMiss } from "./nearest.ts";
import { excerpt } from "./text.ts";
import { readTextFile } from "./text-file.ts";
import { keyOf, parseYaml, type Yaml } from "./yaml.ts";

export interface Reading {
  warn(text: string): void;
  /** Where `${NAME}` is looked up. Without this, it stays as it is written. */
  env?: Env;
  maxBytes?: number;
  /** Keep using the last valid version of a file that an edit has broken. See `lastGood`. */
  keepsGood?: boolean;
  /** The keys that set limits. To misspell or misplace one, or leave it empty, is an error. */
  limitKeys?: string[];
  /** Adds values from elsewhere to the parsed data, before validation. */
  complete?(written: unknown): unknown;
}

type Path = PropertyKey[];
type Source = Reading & Yaml;

/** For `.meta`, on a section in which an unknown or empty key is an error, and is not ignored. */
export const STRICT = { strict: true };

const MOST_WARNINGS = 10;
const ADDRESS = /^https?:\/\//i;
const EMPTY = /^(|~|null)$/i;

export function parseSettings<Settings>(
  text: string,
  file: string,
  schema: z.ZodType<Settings>,
  reading: Reading,
): Settings {
  const yaml = parseYaml(text, file);
  const data = conform(yaml.data, schema, [], { ...reading, ...yaml }) ?? {};
  const result = schema.safeParse(reading.complete?.(data) ?? data, {
    reportInput: true,
    // To compile a schema takes longer than to check one file with it.
    jitless: true,
    error: describeIssue,
  });
  if (result.success) return result.data;

  const problems = result.error.issues.slice(0, MOST_WARNINGS).map(({ path, message, input }) => {
    const key = path.join(".") || "the file";
    const shown = typeof input === "string" && typeof path.at(-1) === "string" && !mayBeSecret(key);
    return `${yaml.place(path)}: ${key} ${message}${shown ? `, not "${excerpt(input, 40)}"` : ""}.`;
  });
  throw new Error(problems.join("\n"));
}

/** JSON is valid YAML, so a JSON file goes through `parseSettings` once its comments are removed. */
export function readJsonSettings<Settings>(
  file: string,
  schema: z.ZodType<Settings>,
  warn: Reading["warn"],
) {
  return parseSettings(readJsonText(file), file, schema, { warn });
}

export function readJsonText(file: string): string {
  const stringOrComment = /"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
  return readTextFile(file).replace(stringOrComment, (found) => {
    return found.startsWith('"') ? found : found.replace(/.+/g, "");
  });
}

/**
 * Values to keep out of errors. A URL can hold a password, and a typo can put the API key in `llm`.
 */
function mayBeSecret(key: string): boolean {
  return /(key|token|secret|password|base|url|^llm)$/i.test(key);
}

/** Converts each string to the type that the schema expects. Zod reports any that do not convert. */
function conform(value: unknown, wrapped: z.core.$ZodType, path: Path, source: Source): unknown {
  const schema = formFor(value, unwrap(wrapped));
  // An empty list must not fall back to a default, which may be "everything".
  const isEmpty = value === null || (typeof value === "string" && EMPTY.test(value.trim()));
  if (schema instanceof z.ZodArray && isEmpty) return [];
  const isSection = schema instanceof z.ZodObject || schema instanceof z.ZodRecord;
  if (isEmpty && !isSection && isWithinLimit(path, source)) throw noValue(path, source);
  if (typeof value === "string") return conformText(value, schema, path, source);
  if (Array.isArray(value)) {
    if (!(schema instanceof z.ZodArray)) return value;
    return value.map((item, index) => conform(item, schema.element, [...path, index], source));
  }
  if (typeof value !== "object" || value === null) return undefined;
  if (schema instanceof z.ZodObject) return conformObject(value, schema, path, source);
  if (!(schema instanceof z.ZodRecord)) return value;
  const entries = Object.entries(value).map(([key, item]) => {
    return [key, conform(item, schema.valueType, [...path, key], source)];
  });
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

function conformObject(value: object, schema: z.ZodObject, path: Path, source: Source): object {
  const known = Object.keys(schema.shape);
  const result: Record<string, unknown> = {};
  const isStrict = z.globalRegistry.get(schema)?.strict === true;
  let unknown = 0;
  for (const [written, item] of Object.entries(value)) {
    const key =
      known.find((name) => keyOf(name) === keyOf(written)) ??
      known.find((name) => z.globalRegistry.get(schema.shape[name])?.formerly === written);
    const here = [...path, key ?? written];
    if (key === undefined) {
      const { limitKeys = [] } = source;
      // A loose object may hold unknown keys, but a near miss of a known key is still reported.
      const isLimit = schema.def.catchall
        ? isSpellingOf(written, limitKeys)
        : isWithinLimit(path, source) ||
          (source.limitKeys && looksLikeLimit(written, item, limitKeys));
      if (known.includes("api_base") && ADDRESS.test(String(item)) && !schema.def.catchall) {
        const risk = "so the key and the messages would go to the provider's usual server";
        const name = [...path, excerpt(written, 40)].join(".");
        throw new Error(`${source.place(here)}: unknown key "${name}", ${risk}. Write api_base.`);
      }
      if (!isLimit && schema.def.catchall && !isNearMiss(written, known)) continue;
      if (!isLimit && ++unknown > MOST_WARNINGS) continue;
      // `api_key:value`, with no space, is all one key to YAML.
      const name = [...path, excerpt(written.split(/[:=]/)[0] ?? "", 40)].join(".");
      const hint = sectionHint(written, schema) ?? didYouMean(written, known);
      const problem = `${source.place(here)}: unknown key "${name}"`;
      if (isLimit) {
        const advice = hint || " Correct its name or its indentation, or remove it.";
        throw new Error(`${problem} looks like a limit, and would have no effect.${advice}`);
      }
      if (isStrict) throw new Error(`${problem}.${hint || ` Use one of: ${known.join(", ")}.`}`);
      source.warn(`${problem} is ignored.${hint}`);
    } else if (key in result) {
      throw new Error(`${source.place(here)}: "${key}" is set twice. Remove one of the two.`);
    } else {
      result[key] = conform(item, schema.shape[key], here, source);
      if (isStrict && result[key] === undefined) throw noValue(here, source);
    }
  }
  return Object.fromEntries(Object.entries(result).filter(([, item]) => item !== undefined));
}

function noValue(path: Path, { place }: Source): Error {
  return new Error(`${place(path)}: ${path.join(".")} has no value. Give it one, or remove it.`);
}

function isWithinLimit(path: Path, { limitKeys = [] }: Source): boolean {
  return path.some((key) => limitKeys.includes(String(key)));
}

/** If an unknown key belongs in one of the sections, suggests indenting it under that section. */
function sectionHint(written: string, schema: z.ZodObject): string | undefined {
  const homes = Object.keys(schema.shape).filter((name) => {
    const section = unwrap(schema.shape[name]);
    const keys = section instanceof z.ZodObject ? Object.keys(section.shape) : [];
    return keys.map(keyOf).includes(keyOf(written));
  });
  return homes.length > 0 ? ` Indent it under ${homes.join(" or ")}.` : undefined;
}

function conformText(written: string, schema: z.core.$ZodType, path: Path, source: Source) {
  const text = expand(written, path, source)
    .trim()
    .replace(/^[“‘]([^“”‘’]*)[”’]$/, "$1");
  if (EMPTY.test(text)) return undefined;
  if (schema instanceof z.ZodNumber) {
    const digits = /^\d{1,3}([,_]\d{3})+$/.test(text) ? text.replace(/[,_]/g, "") : text;
    return Number.isFinite(Number(digits)) ? Number(digits) : text;
  }
  if (schema instanceof z.ZodBoolean) return z.stringbool().safeParse(text).data ?? text;
  if (schema instanceof z.ZodEnum) {
    return schema.options.find((option) => keyOf(option) === keyOf(text)) ?? text;
  }
  if (schema instanceof z.ZodArray)
    return conform(text.split(/(?<!\+),/).filter(Boolean), schema, path, source);
  return text;
}

function expand(text: string, path: Path, { env, place }: Source): string {
  if (!env || path.at(-1) === "description") return text;
  return text.replace(/\$\{(\w+)\}/g, (_, name: string) => {
    const value = env[name];
    if (value !== undefined) return value;
    throw new Error(
      `${place(path)}: ${path.join(".")} needs ${name}, which is not set. Export it, or add it to .env.`,
    );
  });
}

function unwrap(schema: z.core.$ZodType): z.core.$ZodType {
  const wrapper =
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault;
  return wrapper ? unwrap(schema.unwrap()) : schema;
}

/** For a union of a scalar and an object, picks the option that matches what was written. */
function formFor(value: unknown, schema: z.core.$ZodType): z.core.$ZodType {
  if (!(schema instanceof z.ZodUnion)) return schema;
  const hasKeys = typeof value === "object";
  return schema.options.find((form) => form instanceof z.ZodObject === hasKeys) ?? schema;
}

const KINDS: Record<string, string> = {
  string: "text (put it in quotes)",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
};

/** Phrases a zod issue as what the value must be. */
function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is missing and must be added";
      return `must be ${KINDS[issue.expected] ?? '"key: value" lines'}`;
    case "invalid_value":
      return `must be ${issue.values.join(" or ")}`;
    case "too_small":
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}`;
    case "invalid_format":
      return issue.format === "url" ? "must be an http:// or https:// address" : undefined;
    default:
      return undefined;
  }
}

/** For `.meta()` of a section that is read only as Brine starts. */
export const NEEDS_RESTART = { needsRestart: true };
