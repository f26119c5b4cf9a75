// A collection's mdbase.yaml, and the files that it needs before anything is written to it.

import { existsSync, mkdirSync } from "node:fs";
import { join, matchesGlob } from "node:path";
import { stringify } from "yaml";
import * as z from "zod";
import { createFile } from "../../../lib/atomic.ts";
import { fileCache } from "../../../lib/file-cache.ts";
import { NAME } from "../../../lib/name.ts";
import { findEntry } from "../../../lib/paths.ts";
import { parseSettings } from "../../../lib/settings.ts";
import { excerpt } from "../../../lib/text.ts";
import { readTextFile } from "../../../lib/text-file.ts";
import { asSpec03 } from "./schema.ts";
import { STANDARD_TYPES } from "./standard-types.ts";

const NEW_COLLECTION = {
  spec_version: "0.2.1",
  name: "Pickle",
  description: "Requests that wait for a person, and the responses to them.",
  settings: {
    types_folder: "_types",
    exclude: [".git", "node_modules", ".mdbase", ".inbox", "attachments/**"],
    include_subfolders: true,
    explicit_type_keys: ["type", "types"],
    default_validation: "error",
    default_strict: false,
    cache_folder: ".mdbase",
  },
};

const settings = z.looseObject({
  types_folder: z.string().default("_types"),
  exclude: z.array(z.string()).default([]),
});
const config = z.looseObject({ spec_version: z.string(), settings: settings.prefault({}) });
type Config = z.infer<typeof config>;

export type Layout = ReturnType<typeof layoutOf>;

/** Returns a function that reads the current layout. It throws if the mdbase spec is unsupported. */
export function layoutReader(root: string): () => Layout {
  const unwritten = layoutOf(root, NEW_COLLECTION);
  const read = fileCache((file) => {
    const found = parseSettings(readTextFile(file), file, config, { warn() {} });
    if (/^0\.[23](\.|$)/.test(found.spec_version)) return layoutOf(root, found);
    throw new Error(
      `${file} is of mdbase spec ${excerpt(found.spec_version, 20)}, and is left as it is. ` +
        `This ${NAME} reads 0.2 and 0.3. Upgrade it, or use another collection.`,
    );
  });
  return () => {
    const file = findEntry(root, "mdbase.yaml");
    return file ? read(file) : unwritten;
  };
}

function layoutOf(root: string, { spec_version, settings }: Config) {
  const typesFolder = join(root, settings.types_folder);
  // Always excluded. An attachment must never count as a response, since the asker wrote it.
  const never = [settings.types_folder, "_contracts", "attachments", "node_modules"];
  const standard = NEW_COLLECTION.settings.exclude;
  const excluded = settings.exclude.filter((glob) => !standard.includes(glob));

  return {
    typesFolder,
    excludes: (path: string) =>
      never.includes(path) || excluded.some((glob) => matchesGlob(path, glob)),

    /** Adds what is missing, and changes nothing that is there. */
    complete(): void {
      for (const folder of [typesFolder, join(root, "requests"), join(root, "responses")]) {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
      }
      if (!findEntry(root, "mdbase.yaml")) {
        createFile(join(root, "mdbase.yaml"), stringify(NEW_COLLECTION));
      }
      for (const type of STANDARD_TYPES) {
        const file = join(typesFolder, `${type.name}.md`);
        if (existsSync(file)) continue;
        const definition = spec_version.startsWith("0.3") ? asSpec03(type) : type;
        createFile(file, `---\n${stringify(definition, { aliasDuplicateObjects: false })}---\n`);
      }
    },
  };
}
