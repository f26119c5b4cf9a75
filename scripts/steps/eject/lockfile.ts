// Cuts the course's lockfile down to one project, which so keeps the versions that were tested.

import { Document, isCollection, isScalar, parseAllDocuments, visit } from "yaml";
import * as z from "zod";
import { StepsError } from "../errors.ts";
import type { Manifest } from "../manifest.ts";

export const SECTIONS = ["dependencies", "devDependencies", "optionalDependencies"] as const;

const pinned = z.record(z.string(), z.object({ specifier: z.string(), version: z.string() }));
const versions = z.record(z.string(), z.string()).optional();
const importerSchema = z.object({
  dependencies: pinned.optional(),
  devDependencies: pinned.optional(),
  optionalDependencies: pinned.optional(),
});
const lockSchema = z.object({
  lockfileVersion: z.string(),
  importers: z.record(z.string(), importerSchema),
  packages: z.record(z.string(), z.unknown()).default({}),
  snapshots: z
    .record(z.string(), z.looseObject({ dependencies: versions, optionalDependencies: versions }))
    .default({}),
});
export type Lockfile = z.infer<typeof lockSchema>;
export type Importer = z.infer<typeof importerSchema>;

/** The project's part is the last document. An earlier one pins pnpm itself. */
const lastDocument = (text: string) => parseAllDocuments(text).at(-1)?.toJS();

/** Undefined if the text is not in the format that this tool knows. */
export function parseLockfile(text: string): Lockfile | undefined {
  return lockSchema.safeParse(lastDocument(text)).data;
}

export function lockfileFor(text: string, step: string, manifest: Manifest): string {
  const lock = lockSchema.parse(lastDocument(text));
  const known = [lock.importers["."], lock.importers[step]].flatMap(sectionsOf);

  function entryFor([name, specifier]: [string, string]) {
    const entry = known.findLast((section) => section[name]?.specifier === specifier)?.[name];
    if (!entry) throw new StepsError(`The lockfile lacks ${name}. Run \`pnpm install\` and retry.`);
    return [name, entry];
  }
  const own = SECTIONS.filter((section) => manifest[section]).map((section) => {
    return [section, Object.fromEntries(Object.entries(manifest[section] ?? {}).map(entryFor))];
  });
  return rewriteLockfile(text, { ...lock, importers: { ".": Object.fromEntries(own) } });
}

function sectionsOf(importer: Importer | undefined) {
  return SECTIONS.map((section) => importer?.[section] ?? {});
}

/** Keeps the settings in `text`, and of the packages in `lock` only those that its importers need. */
export function rewriteLockfile(
  text: string,
  { importers, packages, snapshots }: Lockfile,
): string {
  // A package under another name gives its real one as its version.
  const idOf = (name: string, version: string) =>
    version in snapshots ? version : `${name}@${version}`;
  const direct = Object.values(importers).flatMap(sectionsOf).flatMap(Object.entries);
  const needed = new Set(direct.map(([name, { version }]) => idOf(name, version)));
  for (const id of needed) {
    const { dependencies, optionalDependencies } = snapshots[id] ?? {};
    for (const [name, version] of Object.entries({ ...dependencies, ...optionalDependencies })) {
      needed.add(idOf(name, version));
    }
  }
  const withoutPeers = new Set([...needed].map((id) => id.replace(/\(.*/, "")));
  const only = (all: object, ids: Set<string>) =>
    Object.fromEntries(Object.entries(all).filter(([id]) => ids.has(id)));

  const cut = {
    ...lastDocument(text),
    importers,
    packages: only(packages, withoutPeers),
    snapshots: only(snapshots, needed),
  };
  const before = /^[\s\S]*^---\n/m.exec(text)?.[0] ?? "";
  return before + inPnpmLayout(cut);
}

const ON_ONE_LINE = ["resolution", "engines", "cpu", "os", "libc"];
const SPACED_OUT = ["importers", "packages", "snapshots"];

/** In any other layout, the next `pnpm add` would show every line as changed. */
function inPnpmLayout(lock: object): string {
  const document = new Document(lock, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(index, { key, value }, ancestors) {
      if (!isScalar(key)) return;
      const [, , section, , entry] = ancestors;
      if (!section) key.spaceBefore = index !== 0;
      else if (!entry) key.spaceBefore = SPACED_OUT.includes(String(Object(section).key));
      if (!isCollection(value)) return;
      value.flow = value.items.length === 0 || ON_ONE_LINE.includes(String(key));
    },
  });
  const text = document.toString({ lineWidth: 0, singleQuote: true, flowCollectionPadding: false });
  return text.replace(/^ +$/gm, "");
}
