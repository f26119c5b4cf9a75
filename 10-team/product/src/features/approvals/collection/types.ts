// The types in a collection's types folder.
import { join } from "node:path";
import * as z from "zod";
import { describeError } from "../../../lib/errors.ts";
import { fileCache } from "../../../lib/file-cache.ts";
import { entriesOf } from "../../../lib/paths.ts";
import { readTextFile } from "../../../lib/text-file.ts";
import type { CollectionOptions, TypeDefinition } from "./model.ts";
import { parseNote } from "./note.ts";
import { STANDARD_TYPES } from "./standard-types.ts";

export type Types = Map<string, TypeDefinition>;

const anyKeys = z.record(z.string(), z.unknown());
const definition = z.looseObject({
  name: z.string().toLowerCase(),
  description: z.string().optional(),
  extends: z.string().toLowerCase().optional(),
  fields: z.record(z.string(), anyKeys.and(z.object({ type: z.string() }))).default({}),
  schema: z.looseObject({ value: anyKeys }).optional(),
});

/** Returns a function that reads the current types. The standard types need no file. */
export function typesReader({ warn, limits }: CollectionOptions): (folder: string) => Types {
  const read = fileCache((file): TypeDefinition => {
    const note = parseNote(readTextFile(file, limits.file_bytes), file);
    const { data, error } = definition.safeParse(note?.fields ?? {});
    if (data) return data;
    const [issue] = error.issues;
    throw new Error(`${file}: ${issue?.path.join(".")} is wrong (${issue?.message}).`);
  });

  return (folder) => {
    const own: Types = new Map(STANDARD_TYPES.map((type) => [type.name, type]));
    for (const name of entriesOf(folder).filter((name) => /^[^.].*\.md$/i.test(name))) {
      try {
        const type = read(join(folder, name));
        own.set(type.name, type);
      } catch (error) {
        warn(`${describeError(error)} The type is left out until that is fixed.`);
      }
    }

    const types: Types = new Map();
    for (const [name, type] of own) {
      const whole = withInherited(type, own, own.size);
      if (whole) types.set(name, whole);
      else warn(`The type ${name} is left out. Check what it extends, in ${folder}.`);
    }
    return types;
  };
}

/** Undefined if a parent is missing, or the inheritance is circular. */
function withInherited(type: TypeDefinition, all: Types, most: number): TypeDefinition | undefined {
  if (!type.extends) return type;
  const named = all.get(type.extends);
  const parent = named && most > 0 ? withInherited(named, all, most - 1) : undefined;
  if (!parent) return undefined;
  return { ...parent, ...type, fields: { ...parent.fields, ...type.fields } };
}
