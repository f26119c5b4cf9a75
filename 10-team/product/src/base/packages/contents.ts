// Finds a package's resources: those that its package.json lists, or else the standard folders.
import { existsSync, globSync, statSync } from "node:fs";
import { dirname, join, matchesGlob, relative } from "node:path";
import * as z from "zod";
import { describeError } from "../../lib/errors.ts";
import { didYouMean } from "../../lib/nearest.ts";
import { entriesOf, findEntry } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { isScript } from "./source.ts";

export const KINDS = ["extensions", "skills", "prompts", "themes"] as const;
type Kind = (typeof KINDS)[number];

/** Absolute paths: the file that starts each extension, and folders of the rest. */
export type Resources = Record<Kind, string[]> & {
  /** The extensions from `-e`. If one of them fails to load, the start fails. */
  needed?: string[];
};

const paths = z.union([z.array(z.string()), z.string().transform((path) => [path])]).optional();
const listing = z.looseObject({ extensions: paths, skills: paths, prompts: paths, themes: paths });
const versions = z.record(z.string(), z.string()).default({});
const manifest = z.object({
  version: z.string().optional(),
  dependencies: versions,
  optionalDependencies: versions,
  brine: listing.optional(),
  pi: listing.optional(),
});

export function readManifest(folder: string): z.infer<typeof manifest> {
  const file = join(folder, "package.json");
  let json: unknown;
  const text = existsSync(file) ? readTextFile(file) : "{}";
  try {
    json = JSON.parse(text);
  } catch (cause) {
    throw new Error(`Its package.json is not valid JSON: ${describeError(cause)}.`, { cause });
  }
  const { data, error } = manifest.safeParse(json);
  if (data) return data;
  const key = error.issues[0]?.path.join(".");
  throw new Error(`Its package.json ${key ? `has a wrong "${key}"` : "is not an object"}.`);
}

export function eachKind(pathsOf: (kind: Kind) => string[]): Resources {
  return Object.fromEntries(KINDS.map((kind) => [kind, pathsOf(kind)])) as Resources;
}

/** Throws if the package has no resources. */
export function contentsOf(folder: string, warn: (text: string) => void): Resources {
  const { brine, pi } = readManifest(folder);
  const listed = brine ?? pi;
  // Pi's manifests have other keys too, so warn only about a likely typo.
  for (const key of Object.keys(listed ?? {}).filter((key) => !(key in listing.shape))) {
    const hint = didYouMean(key, [...KINDS]);
    if (hint) warn(`The key "${key}" in its package.json is ignored.${hint}`);
  }
  const isOwn = (path: string) => isInside(realPath(folder), realPath(path));

  function matching(patterns: string[]): string[] {
    return patterns.flatMap((pattern) => {
      const plain = join(folder, pattern);
      if (!isInside(folder, plain)) throw new Error(`It lists ${pattern}, which is outside it.`);
      const names = existsSync(plain) ? [pattern] : globSync(pattern, { cwd: folder }).sort();
      if (names.length === 0) warn(`It lists ${pattern}, which is not there.`);
      return names.map((name) => join(folder, name));
    });
  }

  const found = eachKind((kind) => {
    const patterns = listed?.[kind] ?? [];
    const included = patterns.filter((each) => each[0] !== "!");
    const excluded = patterns.filter((each) => each[0] === "!").map((each) => join(each.slice(1)));
    const isUsed = (path: string) =>
      isOwn(path) && !excluded.some((each) => matchesGlob(relative(folder, path), each));
    const starts = listed ? matching(included) : [findEntry(folder, kind) ?? []].flat();
    const kept = starts.filter(isUsed);
    const all = kind === "extensions" ? kept.flatMap(extensionsAt) : kept.map(folderToLoad);
    return [...new Set(all)].filter(isUsed);
  });
  if (KINDS.some((kind) => found[kind].length > 0)) return found;

  const index = listed ? undefined : indexIn(folder);
  if (index) return { ...found, extensions: [index] };
  throw new Error(
    `It has no ${KINDS.join(", ")}. Those go in folders of these names, or under "brine" in its package.json.`,
  );
}

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
const indexIn = (path: string) => findEntry(path, "index.ts", "index.js");

function extensionsAt(path: string): string[] {
  if (!isFolder(path)) return isScript(path) ? [path] : [];
  const index = indexIn(path);
  if (index) return [index];
  return entriesOf(path)
    .filter((name) => !name.startsWith(".") && !/\.(test|spec)\./.test(name))
    .map((name) => join(path, name))
    .flatMap((each) => (isScript(each) ? each : (indexIn(each) ?? [])));
}

/** Skills, prompts and themes load by folder, so listing one file loads its neighbours too. */
function folderToLoad(path: string): string {
  const folder = isFolder(path) ? path : dirname(path);
  return findEntry(folder, "SKILL.md") ? dirname(folder) : folder;
}
