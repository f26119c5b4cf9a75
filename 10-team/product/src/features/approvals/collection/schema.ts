// Converts the `fields` of mdbase spec 0.2 to JSON Schema, so that one validator serves both specs.
import { isMap } from "../../../lib/json.ts";
import type { Fields, TypeDefinition } from "./model.ts";
import { REQUEST } from "./standard-types.ts";

export function schemaOf({ schema, fields, strict }: TypeDefinition): Fields {
  return schema?.value ?? { ...objectOf(fields), additionalProperties: strict !== true };
}

/** A standard type, as a collection of spec 0.3 keeps it. */
export function asSpec03({ name, description, display_name_key, fields }: TypeDefinition) {
  const value = objectOf(fields);
  value.properties.type = { const: name };
  const isRequest = name === REQUEST;
  const request = { target_type: REQUEST, validate_exists: true };
  const now = { now: true };
  return {
    kind: "mdbase.type",
    name,
    version: 1,
    description,
    schema: { dialect: "json-schema-2020-12", value },
    collection: {
      display: { name_field: display_name_key },
      unique: [{ field: "id", scope: "collection" }],
      links: isRequest ? undefined : { request },
    },
    lifecycle: {
      on_create: {
        set: isRequest ? { created_at: now } : { id: { ulid: true }, responded_at: now },
      },
    },
  };
}

function objectOf(fields: unknown) {
  const properties: Fields = {};
  const required: string[] = [];
  for (const [name, field] of Object.entries(isMap(fields) ? fields : {})) {
    const { description, default: preset } = Object(field);
    properties[name] = { ...valueSchema(field), description, default: preset };
    const isFilledIn = isMap(field) && ("default" in field || "generated" in field);
    if (isMap(field) && field.required && !isFilledIn) required.push(name);
  }
  return { type: "object", properties, required };
}

function valueSchema(field: unknown): Fields {
  if (!isMap(field)) return {};
  const { type, values, items, pattern } = field;
  switch (type) {
    case "string":
    case "link":
      return { type: "string", minLength: field.min_length, maxLength: field.max_length, pattern };
    case "integer":
    case "number":
      return { type, minimum: field.min, maximum: field.max };
    case "date":
    case "time":
    case "datetime":
      return { type: "string", format: type === "datetime" ? "date-time" : type };
    case "enum":
      return { enum: values };
    case "list":
      return {
        type: "array",
        items: valueSchema(items),
        minItems: field.min_items,
        maxItems: field.max_items,
        uniqueItems: field.unique,
      };
    case "object":
      return objectOf(field.fields);
    case "any":
      return {};
    default:
      // `boolean` is the same in both, and the checker refuses a type that it does not know.
      return { type };
  }
}
