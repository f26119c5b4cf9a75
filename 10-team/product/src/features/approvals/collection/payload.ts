// Takes the payload out of a response's fields, and checks it against the response type.
import type { ErrorObject } from "ajv";
import * as z from "zod";
import { describeError } from "../../../lib/errors.ts";
import { isMap } from "../../../lib/json.ts";
import { excerpt } from "../../../lib/text.ts";
import { keyOf } from "../../../lib/yaml.ts";
import type { Fields, TypeDefinition } from "./model.ts";
import type { Note } from "./note.ts";
import { schemaOf } from "./schema.ts";
import { ENVELOPE } from "./standard-types.ts";

export type Checked = { payload: Fields; problem?: never } | { payload?: never; problem: string };
type Given = Pick<Note, "fields" | "written">;
type Check = (given: Given) => Checked;

const FORMATS = {
  "date-time": z.iso.datetime({ offset: true, local: true }),
  date: z.iso.date(),
  time: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/),
  email: z.email(),
  uri: z.url(),
};

const checks = new WeakMap<TypeDefinition, Promise<Check>>();

export async function checkPayload(type: TypeDefinition, given: Given): Promise<Checked> {
  const check = checks.get(type) ?? compile(type);
  checks.set(type, check);
  return (await check)(given);
}

async function compile(type: TypeDefinition): Promise<Check> {
  const { Ajv2020 } = await import("ajv/dist/2020.js");
  const ajv = new Ajv2020({ strict: false, logger: false, validateSchema: false, meta: false });
  for (const [name, format] of Object.entries(FORMATS)) {
    ajv.addFormat(name, (text) => format.safeParse(text).success);
  }

  const schema = schemaOf(type);
  const declared = Object.entries(isMap(schema.properties) ? schema.properties : {});
  const properties = Object.fromEntries(declared.filter(([key]) => !isEnvelope(key)));
  const required = [schema.required ?? []].flat().filter((key) => !isEnvelope(key));
  try {
    // An `$async` schema would return a promise, which is truthy and so would always pass.
    const isValid = ajv.compile({ ...schema, properties, required, $async: false });
    return (given) => {
      const entries = payloadOf(given, properties).filter(([key, value]) => {
        return value !== undefined && (value !== null || required.includes(key));
      });
      const payload = Object.fromEntries(entries);
      if (Object.keys(payload).length < entries.length) {
        return { problem: "a key is set twice, in two spellings" };
      }
      return isValid(payload) ? { payload } : { problem: explain(isValid.errors?.at(-1)) };
    };
  } catch (error) {
    return () => ({ problem: `the type itself is wrong (${describeError(error)})` });
  }
}

/** Normalises keys and values to the type: `Decision: Approve` becomes `decision: approve`. */
function payloadOf({ fields, written }: Given, properties: Fields): [string, unknown][] {
  const keys = Object.keys(fields).filter((key) => !isEnvelope(key));
  return keys.map((key) => {
    const name = spelledAs(key, Object.keys(properties));
    const rule = properties[name];
    const text = written[key];
    if (!isMap(rule) || typeof text !== "string" || fields[key] === null) {
      return [name, fields[key]];
    }
    if (Array.isArray(rule.enum) && !rule.enum.includes(fields[key])) {
      return [name, spelledAs(text, rule.enum)];
    }
    return [name, rule.type === "string" && typeof fields[key] !== "string" ? text : fields[key]];
  });
}

function spelledAs(word: string, known: unknown[]): string {
  if (known.includes(word)) return word;
  return String(known.find((each) => keyOf(each) === keyOf(word)) ?? word);
}

export function isEnvelope(key: unknown): boolean {
  return ENVELOPE.some((name) => keyOf(name) === keyOf(key));
}

function explain(error?: ErrorObject): string {
  const { allowedValues, missingProperty, additionalProperty } = error?.params ?? {};
  const path = [...(error?.instancePath.split("/") ?? []), missingProperty, additionalProperty];
  const key = excerpt(path.filter(Boolean).join("."), 80) || "the payload";
  if (missingProperty) return `${key} is missing`;
  if (additionalProperty) return `${key} is not one of its fields`;
  return `${key} ${allowedValues ? `must be ${allowedValues.join(" or ")}` : error?.message}`;
}
