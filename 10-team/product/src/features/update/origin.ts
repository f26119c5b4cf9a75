// Where npm got this copy from. Never a registry name, which could belong to anyone.

import { join } from "node:path";
import * as z from "zod";
import { readJsonFile } from "../../lib/json-file.ts";
import { resolvePath } from "../../lib/paths.ts";

/** A file in the installed folder. npm records a dependency's source, but not a global install's. */
export const ORIGIN = ".installed-from.json";
const origin = z.object({ version: z.literal(1), source: z.string(), exactly: z.string() });
export type Origin = z.infer<typeof origin>;

const ADDRESS = /^(git\+(https|ssh|file):\/\/|https:\/\/|github:|gitlab:|bitbucket:)[\w/][^\s]*$/;

const readJson = (file: string) => Object(readJsonFile(file));

/** `root` is `<holder>/node_modules/<name>`. */
export function originOf(root: string, holder: string, name: string): Partial<Origin> {
  const recorded = origin.safeParse(readJson(join(root, ORIGIN))).data;
  if (recorded) return recorded;
  const { dependencies, devDependencies } = readJson(join(holder, "package.json"));
  const listed = { ...devDependencies, ...dependencies }[name];
  if (typeof listed !== "string") return {};
  return { source: asSource(listed, holder), exactly: revisionIn(holder, name) };
}

/** The commit or the checksum of what npm has installed. Empty for a folder, which has neither. */
export function revisionIn(holder: string, name: string): string {
  const { packages } = readJson(join(holder, "node_modules/.package-lock.json"));
  const { resolved, integrity } = Object(packages?.[`node_modules/${name}`]);
  return /#([\da-f]{40})$/.exec(resolved)?.[1] ?? integrity ?? "";
}

/** Returns a spec that npm cannot take for a name or a flag. Undefined unless it is a URL or path. */
export function asSource(text: string, folder: string): string | undefined {
  if (ADDRESS.test(text)) return text;
  if (!/^(file:|\.|~\/|\/|\w:\\)|\.tgz$/.test(text)) return undefined;
  return `file:${resolvePath(folder, text.replace(/^file:/, ""))}`;
}
