// Coerces a call's input to the tool's JSON Schema, where a wrong type or name has only one meaning.
// It never throws: anything else is left as it is, for the tool's own validation to report.

import { parseLoosely } from "../core/call-input.ts";
import { isMap, pointedAt } from "../lib/json.ts";
import { fieldMeant, spelling, theOnly } from "./other-names.ts";

type Schema = Record<string, unknown>;

/** Bounds the work on a schema that refers to itself. */
const DEEPEST = 16;
const MOST_FORMS = 64;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const NOTHING = /^(|null|none|undefined)$/i;

export function fitInput(input: unknown, root: Schema): unknown {
  /** The alternatives that a schema allows. One with no `type` allows any value. */
  function formsOf(schema: unknown): Schema[] {
    const forms: Schema[] = [];
    const pending = [schema];
    for (const [index, each] of pending.entries()) {
      if (index > MOST_FORMS || !isMap(each)) return [{}];
      const { type, $ref, anyOf, oneOf, allOf } = each;
      const choices = anyOf ?? oneOf ?? (Array.isArray(allOf) && allOf.length === 1 && allOf);
      const values = "const" in each ? [each.const] : each.enum;
      const types = type ?? (Array.isArray(values) ? values.map(typeOf) : undefined);
      if (types) forms.push(...[...new Set([types].flat())].map((type) => ({ ...each, type })));
      else if (typeof $ref === "string") pending.push(pointedAt(root, $ref));
      else if (Array.isArray(choices)) pending.push(...choices);
      else return [{}];
    }
    return forms;
  }

  function fit(value: unknown, schema: unknown, depth: number): unknown {
    if (depth > DEEPEST) return value;
    const forms = formsOf(schema);
    const fitting = forms.filter((form) => allows(form, value));
    if (fitting.length === 0) {
      const readings = readingsOf(value).filter((each) => forms.some((form) => allows(form, each)));
      return readings.length > 0 ? fit(readings[0], schema, depth + 1) : value;
    }
    const form = theOnly(fitting);
    if (!form?.type) return value;
    if (isMap(value)) return fitObject(value, form, depth + 1);
    if (Array.isArray(value)) {
      return form.prefixItems ? value : value.map((item) => fit(item, form.items, depth + 1));
    }
    if (typeof value !== "string" || !Array.isArray(form.enum)) return value;
    const alike = form.enum.filter((each) => String(each).toLowerCase() === value.toLowerCase());
    return theOnly(alike) ?? value;
  }

  function fitObject(given: Schema, schema: Schema, depth: number): Schema {
    const fields = new Map(Object.entries(isMap(schema.properties) ? schema.properties : {}));
    const required = [schema.required].flat();
    const entries = Object.entries(renamed(given, [...fields.keys()], schema));
    return Object.fromEntries(
      entries.flatMap(([name, value]) => {
        const field = fields.get(name) ?? schema.additionalProperties;
        if (field === false && value === null) return [];
        const isBlank = value === null || (typeof value === "string" && NOTHING.test(value));
        const isAllowed = () => formsOf(field).some((form) => allows(form, value));
        if (isBlank && !required.includes(name) && !isAllowed()) return [];
        return [[name, fit(value, field, depth)]];
      }),
    );
  }

  return fit(input, root, 0);
}

/** Gives fields the schema's names. Two that would get the same name are both left alone. */
function renamed(given: Schema, fields: string[], schema: Schema): Schema {
  const { additionalProperties: others, patternProperties, required } = schema;
  const missing = fields.filter((field) => !Object.hasOwn(given, field));
  const needed = missing.filter((field) => [required].flat().includes(field));
  // Where the schema leaves room for other fields, an unknown name may be intended.
  const respellable = others || patternProperties ? needed : missing;
  const replaceable = others === false && !patternProperties ? missing : needed;
  const meant = (name: string) =>
    theOnly(respellable.filter((field) => spelling(field) === spelling(name))) ??
    fieldMeant(name, replaceable);

  const unknownNames = Object.keys(given).filter((name) => !fields.includes(name));
  const names = new Map<string | undefined, string>();
  for (const [field, claims] of Map.groupBy(unknownNames, meant)) {
    if (field) names.set(theOnly(claims), field);
  }
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => [names.get(name) ?? name, value]),
  );
}

/** What a value of the wrong type may stand for, the most literal reading first. */
function readingsOf(value: unknown): unknown[] {
  if (value === null || Array.isArray(value)) return [];
  // Only integers become text, since the number 1.10 would come out as "1.1".
  if (Number.isSafeInteger(value)) return [String(value), [value]];
  if (typeof value !== "string") return [[value]];
  const text = value.trim();
  if (/^[[{]/.test(text)) {
    const parsed = parseLoosely(text);
    return isMap(parsed) ? [parsed, [parsed]] : [parsed].filter(Array.isArray);
  }
  if (/^(true|false)$/i.test(text)) return [text.toLowerCase() === "true", [value]];
  const isNumber = NUMBER.test(text) && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER;
  if (isNumber) return [Number(text), [value]];
  // "a, b" may be one item or two.
  return NOTHING.test(text) || /[,\n]/.test(text) ? [] : [[value]];
}

function allows({ type }: Schema, value: unknown): boolean {
  return !type || type === typeOf(value) || (type === "integer" && Number.isInteger(value));
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}
