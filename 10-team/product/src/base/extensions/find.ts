// Finds the entry file of each extension. Nothing is run here.
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod";
import { describeError } from "../../lib/errors.ts";
import { parseJson } from "../../lib/json.ts";
import { entriesOf, findEntry } from "../../lib/paths.ts";
import { realPath } from "../../lib/real-path.ts";
import { readTextFile } from "../../lib/text-file.ts";

const CODE = /(?<!\.d|\.test)\.[cm]?[jt]s$/i;
const listed = z.object({ extensions: z.union([z.string(), z.array(z.string())]).optional() });
const manifest = z.object({ brine: listed.optional(), pi: listed.optional() });

type Skip = (path: string, problem: string) => void;

/** Each path is a file, an extension's own folder, or a folder of extensions. */
export function entryFiles(paths: string[], skip: Skip): string[] {
  function filesAt(path: string, isInFolder = false): string[] {
    try {
      if (!statSync(path).isDirectory()) return CODE.test(path) || !isInFolder ? [path] : [];
      const own = ownEntries(path);
      if (own || isInFolder) return own ?? [];
      const names = entriesOf(path).filter((name) => !/^(\.|node_modules$)/.test(name));
      return names.flatMap((name) => filesAt(join(path, name), true));
    } catch (error) {
      skip(path, describeError(error));
      return [];
    }
  }

  function ownEntries(folder: string): string[] | undefined {
    const named = namedIn(join(folder, "package.json"))?.map((name) => resolve(folder, name));
    const index = findEntry(folder, "index.ts", "index.js");
    const others = named?.filter((path) => path !== folder);
    if (others && others.length === named?.length) return others.flatMap((path) => filesAt(path));
    return index ? [index] : undefined;
  }

  return [...new Set(paths.flatMap((path) => filesAt(path)).map(realPath))];
}

function namedIn(file: string): string[] | undefined {
  if (!existsSync(file)) return undefined;
  const { data } = manifest.safeParse(parseJson(readTextFile(file)));
  if (!data) throw new Error(`${file} must be JSON, with a list of paths as brine.extensions.`);
  const named = data.brine?.extensions ?? data.pi?.extensions;
  return named === undefined ? undefined : [named].flat();
}
