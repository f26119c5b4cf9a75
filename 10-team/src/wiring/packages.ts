// Joins packages to the app and to the command line.
import type { Options } from "../arguments.ts";
import { resolvePath } from "../lib/paths.ts";

/** Absolute paths, from packages and `-e`. */
export type Resources = Record<"extensions" | "skills" | "prompts" | "themes", string[]>;

export async function resourcesFor(options: Options): Promise<Resources> {
  const extensions = options.extensions.map((path) => resolvePath(options.typedIn, path));
  return { extensions, skills: [], prompts: [], themes: [] };
}
