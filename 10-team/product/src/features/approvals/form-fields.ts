// Turns a response type into the fields of a form, so that nobody has to type JSON.
import { isMap } from "../../lib/json.ts";
import type { Fields, TypeDefinition } from "./collection/model.ts";
import { isEnvelope } from "./collection/payload.ts";
import { schemaOf } from "./collection/schema.ts";
import type { Control, FormField, Option, TextFormat } from "./shapes.ts";

const FORMATS: TextFormat[] = ["date", "time", "date-time", "email", "uri"];
const YES_OR_NO = [
  { value: true, label: "Yes" },
  { value: false, label: "No" },
];
/** A schema may refer to itself. Past either limit, a value is asked for as plain text. */
const DEEPEST = 6;
const MOST_PARTS = 500;

export function formFields(type: TypeDefinition): FormField[] {
  const root = schemaOf(type);
  let parts = 0;

  /** Follows `$ref`, merges `allOf`, and takes the first of several alternatives. */
  function flattened(schema: unknown, depth: number): Fields {
    if (!isMap(schema) || depth > DEEPEST || ++parts > MOST_PARTS) return {};
    const alternative = alternativesIn(schema).find((each) => each.type !== "null");
    const bases = [referredTo(root, schema.$ref), ...listOf(schema.allOf), alternative];
    const all = [...bases.filter(Boolean).map((base) => flattened(base, depth + 1)), schema];
    return {
      ...Object.assign({}, ...all),
      properties: Object.assign({}, ...all.map(({ properties }) => properties)),
      required: all.flatMap(({ required }) => required ?? []),
    };
  }

  function fieldsOf(object: Fields, depth: number): FormField[] {
    return Object.entries(Object(object.properties)).map(([name, given]) => {
      const schema = flattened(given, depth);
      return {
        ...controlFor(schema, depth),
        name,
        label: textOf(schema.title) ?? labelFor(name),
        required: listOf(object.required).includes(name),
        hint: textOf(schema.description),
        preset: schema.default,
      };
    });
  }

  function controlFor(schema: Fields, depth: number): Control {
    const options = optionsIn(schema);
    if (options) return { kind: "choice", options };
    const type = [schema.type].flat().find((each) => each !== "null");
    if (type === "boolean") return { kind: "choice", options: YES_OR_NO };
    if (type === "integer" || type === "number") {
      const [min, max] = [schema.minimum, schema.maximum].map(numberOf);
      return { kind: "number", isWhole: type === "integer", min, max };
    }
    if (type === "array") return listFor(schema, depth);
    const fields = fieldsOf(schema, depth + 1);
    if (fields.length > 0) return { kind: "group", fields };
    if (type === "object") return { kind: "pairs" };
    const [minLength, maxLength] = [schema.minLength, schema.maxLength].map(numberOf);
    const format = FORMATS.find((each) => each === schema.format);
    return { kind: "text", format, minLength, maxLength };
  }

  function listFor(schema: Fields, depth: number): Control {
    const item = controlFor(flattened(schema.items, depth + 1), depth + 1);
    if (item.kind === "choice") return { kind: "choices", options: item.options };
    const [least = 0, most] = [schema.minItems, schema.maxItems].map(numberOf);
    return { kind: "list", item, least, most };
  }

  return fieldsOf(flattened(root, 0), 0).filter(({ name }) => !isEnvelope(name));
}

/** `due_date` and `dueDate` both become "Due date". */
export function labelFor(name: string): string {
  const words = name
    .replace(/[_-]+/g, " ")
    .replace(/(?<=[a-z])[A-Z](?![A-Z])/g, (capital) => ` ${capital.toLowerCase()}`);
  return words.replace(/^./u, (first) => first.toUpperCase());
}

function optionsIn(schema: Fields): Option[] | undefined {
  const option = (value: unknown, title?: unknown) => ({ value, label: String(title ?? value) });
  const alternatives = alternativesIn(schema).filter((each) => each.type !== "null");
  if (alternatives.length > 0 && alternatives.every((each) => "const" in each)) {
    return alternatives.map((each) => option(each.const, each.title));
  }
  const values = "const" in schema ? [schema.const] : listOf(schema.enum);
  const given = values.filter((value) => value !== null);
  return given.length > 0 ? given.map((value) => option(value)) : undefined;
}

/** Only a pointer into the same schema, such as `#/$defs/address`. */
function referredTo(root: Fields, pointer: unknown): unknown {
  if (typeof pointer !== "string" || !pointer.startsWith("#")) return undefined;
  const keys = pointer.split("/").slice(1);
  return keys.reduce((node: unknown, key) => Object(node)[key], root);
}

const alternativesIn = ({ oneOf, anyOf }: Fields) => listOf(oneOf ?? anyOf).filter(isMap);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const textOf = (value: unknown) => (typeof value === "string" && value ? value : undefined);
const numberOf = (value: unknown) => (typeof value === "number" ? value : undefined);
