// Merges settings that a program passes in over those from a file.
import type * as z from "zod";
import { isMap } from "./json.ts";
import { parseSettings, type Reading } from "./settings.ts";

/** Returns the same schema, except that values in `given` override the parsed ones. */
export function overlaid<Schema extends z.ZodObject>(
  schema: Schema,
  given: object | undefined,
  reading: Reading,
): Schema {
  if (!given) return schema;
  return schema.overwrite((read) => {
    const complete = (written: unknown) => merge(read, written);
    const settings = parseSettings(JSON.stringify(given), "config", schema, {
      ...reading,
      complete,
    });
    return Object.assign(read, settings);
  });
}

function merge(under: unknown, over: unknown): unknown {
  if (!isMap(under) || !isMap(over)) return over;
  const changed = Object.entries(over).map(([key, value]) => [key, merge(under[key], value)]);
  return { ...under, ...Object.fromEntries(changed) };
}
