// Which collection the command works on, and `approvals collections`.
import { join } from "node:path";
import { findEntry, resolvePath } from "../../../lib/paths.ts";
import { isInside, realPath } from "../../../lib/real-path.ts";
import { type Collection, openCollection } from "../collection/index.ts";
import { namedCollections } from "../collection/named.ts";
import { type Context, printJson, printLines } from "./context.ts";
import type { Call, Flags } from "./flags.ts";

export async function manageCollections({ name, args, flags }: Call, context: Context) {
  const named = namedCollections(context.workspace, context.screen.warn);
  const [chosen = "", path] = args;
  if (name === "add") {
    await named.add(chosen, path && resolvePath(context.typedIn, path), (folder) =>
      open(folder, context).create(),
    );
    if (flags.setDefault) await named.use(chosen);
    return printLines(context, [`added ${chosen}`]);
  }
  if (name === "use") {
    await named.use(chosen);
    return printLines(context, [`default_collection ${chosen}`]);
  }
  const all = named.list();
  if (!flags.json) {
    const lines = all.map((each) => `${each.default ? "*" : " "} ${each.name} ${each.path}`);
    return printLines(context, lines);
  }
  return printJson(context, {
    default_collection: all.find((each) => each.default)?.name,
    collections: Object.fromEntries(all.map(({ name, path }) => [name, { path }])),
  });
}

/** A bare word is taken as a path only if a collection is there, so a mistyped name creates nothing. */
export function chosenFolder(
  { collection }: Flags,
  { workspace, typedIn, screen }: Context,
): string {
  const named = namedCollections(workspace, screen.warn);
  if (collection === undefined) return named.folderOf();
  const path = resolvePath(typedIn, collection);
  if (/^[.~]|[/\\]/.test(collection)) return path;
  const isName = named.list().some(({ name }) => name === collection);
  return !isName && findEntry(path, "mdbase.yaml") ? path : named.folderOf(collection);
}

export function open(folder: string, context: Context): Collection {
  const { workspace, cwd, screen, limits, now } = context;
  const isIn = (parent: string) => isInside(realPath(parent), realPath(folder));
  if (isIn(cwd) && !["approvals", ".state"].some((name) => isIn(join(workspace, name)))) {
    screen.warn(`The agent can write in ${folder}, and so could answer its requests. Move it.`);
  }
  return openCollection(folder, { limits, now, warn: screen.warn });
}
