// Rewrites a tool's JSON Schema in the small subset that every model server accepts. One schema that
// a server refuses fails the whole request, and a session can change provider at any time.
// Whatever the subset cannot say is added to a description. The MCP server still checks all of it.
import { isMap, pointedAt } from "../../lib/json.ts";

export type Schema = Record<string, unknown>;

const TYPES = ["string", "number", "integer", "boolean", "object", "array"];
/** Keywords that are of no use to the model. */
const IGNORED = /^(\$(schema|id|comment|anchor|defs)|definitions|title|x-.*)$/;
/** Anthropic refuses any other name for a parameter. */
const PARAMETER_NAME = /^[\w.-]{1,64}$/;
const DEEPEST = 10;
/** How many characters the references in one schema may expand to. */
const MOST_INLINED = 32 * 1024;

const ANY_ITEM = ["string", "number", "boolean", "object"].map((type) => ({ type }));
/** Gemini needs a type everywhere, and both it and OpenAI need `items` for every array. */
const ANY_VALUE = [...ANY_ITEM, { type: "array", items: { anyOf: ANY_ITEM } }];

export function portableSchema(root: Schema): Schema {
  let inlined = 0;
  let hasReferences = false;

  /** Merges in `$ref` and `allOf`. `path` holds the references being expanded, to find cycles. */
  function flatten(schema: unknown, path: Set<string>): Schema {
    if (!isMap(schema)) return {};
    const { $ref, allOf, ...own } = schema;
    const parts = listOf(allOf).map((part) => flatten(part, path));
    if (typeof $ref !== "string") return [...parts, own].reduce(merge);
    const target = pointedAt(root, $ref);
    const canInline = target && !path.has($ref) && path.size < 50 && inlined < MOST_INLINED;
    if (!canInline) return [{ type: target?.type, $ref }, ...parts, own].reduce(merge);
    inlined += JSON.stringify(target).length;
    return [flatten(target, path.add($ref)), ...parts, own].reduce(merge);
  }

  function convert(given: unknown, above: Set<string>, depth: number): Schema {
    const path = new Set(above);
    const { anyOf, oneOf, description, ...schema } = flatten(given, path);
    if (depth > DEEPEST) {
      const shallow = ANY_VALUE.filter(({ type }) => type === schema.type);
      return union(shallow.length > 0 ? shallow : ANY_VALUE, describe(undefined, Object(given)));
    }
    const branches = [...listOf(anyOf), ...listOf(oneOf)].filter(isMap);
    if (branches.length > 0) {
      const kept = branches.filter(({ type }) => type !== "null");
      const isNullable = kept.length < branches.length;
      // Only a shared `type` is copied into each branch. Other shared keywords go into the description.
      const { type, ...shared } = schema;
      if (!schema.properties && !schema.items && kept.length > 0) {
        const choices = kept.map((branch) => convert({ type, ...branch }, path, depth + 1));
        return union(choices, describe(description, { ...shared, nullable: isNullable }));
      }
      schema.anyOf = branches;
    }

    const { type, ...rest } = schema;
    if ([type].flat().includes("null")) rest.nullable = true;
    const choices = typesOf(schema).map((each) => typed(each, rest, path, depth));
    return union(choices.length > 0 ? choices : ANY_VALUE, describe(description, rest));
  }

  /** The schema for one type. It deletes from `rest` the keywords that it has used. */
  function typed(type: string, rest: Schema, path: Set<string>, depth: number): Schema {
    const result: Schema = { type };
    if (type === "array") {
      const isPlain = isMap(rest.items) && Object.keys(rest.items).length > 0 && !rest.prefixItems;
      result.items = isPlain ? convert(rest.items, path, depth + 1) : { anyOf: ANY_ITEM };
      if (isPlain) delete rest.items;
    } else if (type === "object") {
      // With empty `properties`, a server that compiles a grammar would allow only `{}`.
      const fields = fieldsOf(rest, path, depth);
      if (Object.keys(fields.properties).length > 0) Object.assign(result, fields);
    } else if (type === "string") {
      const values = valuesOf(rest);
      if (values.length > 0 && values.every((value) => typeof value === "string" && value)) {
        result.enum = [...new Set(values)];
        if (listOf(rest.enum).includes(null)) rest.nullable = true;
        delete rest.enum;
        delete rest.const;
      }
    }
    return result;
  }

  /** An object's `properties` and `required`. It deletes from `rest` what it has used. */
  function fieldsOf(rest: Schema, path: Set<string>, depth: number) {
    const all = Object.entries(isMap(rest.properties) ? rest.properties : {});
    const isUsable = ([name]: [string, unknown]) =>
      depth > 0 ? name !== "" : PARAMETER_NAME.test(name);
    const usable = all.filter(isUsable).filter(([, schema]) => schema !== false);
    const properties = Object.fromEntries(
      usable.map(([name, schema]) => [name, convert(schema, path, depth + 1)]),
    );
    const wanted = [...new Set(listOf(rest.required))];
    const required = wanted.filter(
      (name) => typeof name === "string" && Object.hasOwn(properties, name),
    );
    const others = all.filter((field) => !isUsable(field));
    rest.properties = others.length > 0 ? Object.fromEntries(others) : undefined;
    if (required.length === wanted.length) delete rest.required;
    return { properties, ...(required.length > 0 && { required }) };
  }

  function describe(description: unknown, keywords: Schema): string {
    const told = Object.entries(keywords).filter(([key, value]) => isWorthTelling(key, value));
    const json = told.length > 0 ? JSON.stringify(Object.fromEntries(told)) : "";
    hasReferences ||= json.includes('"$ref":');
    const own = typeof description === "string" ? description.trim() : "";
    return [own, json && `Schema: ${json}`].filter(Boolean).join(" ");
  }

  // No provider takes a top-level union, so the parameters of all its branches are offered together.
  const path = new Set(["#"]);
  const { type: _type, description, ...top } = flatten(root, path);
  const branches = [...listOf(top.anyOf), ...listOf(top.oneOf)];
  const byName = Map.groupBy(
    branches.flatMap((branch) => Object.entries(Object(flatten(branch, new Set(path)).properties))),
    ([name]) => name,
  );
  const fromBranches = [...byName].map(([name, fields]) => {
    return [name, { anyOf: fields.map(([, schema]) => schema) }];
  });
  top.properties = { ...Object.fromEntries(fromBranches), ...Object(top.properties) };
  const fields = fieldsOf(top, path, 0);
  const own = describe(description, top);
  const definitions = hasReferences ? (root.$defs ?? root.definitions) : undefined;
  const words = definitions ? `${own} Definitions: ${JSON.stringify(definitions)}`.trim() : own;
  return { type: "object", ...fields, ...(words && { description: words }) };
}

/** One schema, or an `anyOf` with no sibling keys, as Gemini requires. */
function union(choices: Schema[], words: string): Schema {
  const flat = choices.flatMap((choice) => listOf(choice.anyOf ?? [choice]).filter(isMap));
  const [first, ...others] = new Map(flat.map((each) => [JSON.stringify(each), each])).values();
  const description = [words, first?.description].filter(Boolean).join(" ");
  const described = { ...first, ...(description && { description }) };
  return others.length > 0 ? { anyOf: [described, ...others] } : described;
}

/** The types that a schema names, or else those that its other keywords imply. */
function typesOf(schema: Schema): string[] {
  const named = TYPES.filter((type) => [schema.type].flat().includes(type));
  if (named.length > 0) return named;
  if (schema.properties) return ["object"];
  if (schema.items) return ["array"];
  const used = valuesOf(schema).map((value) => (Array.isArray(value) ? "array" : typeof value));
  return TYPES.filter((type) => used.some((each) => each === type));
}

function valuesOf(schema: Schema): unknown[] {
  const values = "const" in schema ? [schema.const] : listOf(schema.enum);
  return values.filter((value) => value !== null);
}

function isWorthTelling(key: string, value: unknown): boolean {
  if (value === undefined || IGNORED.test(key)) return false;
  if (key === "default") return value !== null;
  if (key === "additionalProperties" || key === "nullable") return value !== false;
  // Schema generators add these bounds to every integer.
  return !(/^(min|max)imum$/.test(key) && Math.abs(Number(value)) >= Number.MAX_SAFE_INTEGER);
}

function merge(first: Schema, second: Schema): Schema {
  const merged = { ...first, ...second };
  if (isMap(first.properties) && isMap(second.properties)) {
    merged.properties = { ...first.properties, ...second.properties };
  }
  if (first.required && second.required) {
    merged.required = [...listOf(first.required), ...listOf(second.required)];
  }
  return merged;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
