// Follows imports, to find the tests, helpers and libraries that go with some features.

import { globSync } from "node:fs";
import { join, sep } from "node:path";
import { createScanner } from "../check/references.ts";
import { StepsError } from "../errors.ts";
import { readText, writeVersion } from "../files.ts";

interface Source {
  path: string;
  /** The features on its `// Needs:` line. */
  needs: string[];
  imports: string[];
  libraries: string[];
}

const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[\w.-]*/;
/** A program that is started by its path, and not imported. */
const IN_NODE_MODULES = /(?<="node_modules\/)[^"]+/g;

/**
 * Deletes the code under `paths`, the tests that need it or the features, and the helpers that only
 * those import. Returns the libraries that the deleted code used, and the remaining code does not.
 */
export function removeCode(folder: string, names: string[], paths: string[]): string[] {
  const sources = readSources(folder);
  const isListed = (file: string) => paths.some((path) => `${file}/`.startsWith(`${path}/`));
  const gone = new Set(sources.map(({ path }) => path).filter(isListed));

  function isLeftOver({ path, needs, imports }: Source): boolean {
    if (needs.some((name) => names.includes(name))) return true;
    if (imports.some((file) => gone.has(file))) return true;
    const users = sources.filter((source) => source.imports.includes(path));
    return users.length > 0 && users.every((user) => gone.has(user.path));
  }

  // Each deletion can leave another file over.
  const candidates = sources.filter(({ path }) => /(^|\/)test\//.test(path));
  for (let before = -1; before < gone.size; ) {
    before = gone.size;
    for (const source of candidates) {
      if (!gone.has(source.path) && isLeftOver(source)) gone.add(source.path);
    }
  }
  for (const path of gone) writeVersion(join(folder, path), undefined);

  const librariesOf = (some: Source[]) => new Set(some.flatMap(({ libraries }) => libraries));
  const kept = sources.filter(({ path }) => !gone.has(path));
  return [...librariesOf(sources).difference(librariesOf(kept))];
}

function readSources(folder: string): Source[] {
  const files = globSync("**/*.{js,ts}", { cwd: folder, exclude: ["test/fixtures"] }).map((path) =>
    path.replaceAll(sep, "/"),
  );
  const { references, libraries, faults } = createScanner()({ name: ".", folder, files });
  if (faults[0]) throw new StepsError(`${faults[0].file}: ${faults[0].cause}`);
  const referencesIn = Map.groupBy(references, ({ from }) => from);
  const librariesIn = Map.groupBy(libraries, ({ from }) => from);

  return files.map((path) => {
    const text = readText(join(folder, path)) ?? "";
    const pointedAt = referencesIn.get(path) ?? [];
    // What `require` or `import.meta.resolve` is given counts as a reference, even if it is a library.
    const written = [...(librariesIn.get(path) ?? []), ...pointedAt].map((each) => each.written);
    const named = [...written, ...(text.match(IN_NODE_MODULES) ?? [])];
    return {
      path,
      needs: /^\/\/ Needs: (.*)$/m.exec(text)?.[1]?.split(/[\s,]+/) ?? [],
      imports: pointedAt.map(({ to }) => to),
      libraries: named.flatMap((name) => PACKAGE_NAME.exec(name)?.[0] ?? []),
    };
  });
}
