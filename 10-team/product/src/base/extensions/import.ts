// Imports an extension and its own modules, bypassing the module cache so that /reload works.
import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { createRequire, registerHooks } from "node:module";
import { dirname, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type * as Jiti from "jiti";
import { readTextFile } from "../../lib/text-file.ts";
import { providedModules } from "./provided.ts";
import type { ExtensionFactory } from "./types.ts";

/** Compiled code is kept in `cache`, and never in a temporary folder that others can write to. */
export async function importFactory(file: string, cache: string | false, signal: AbortSignal) {
  // jiti reads files of its own, so it has to stay out of the bundle.
  const require = createRequire(import.meta.url);
  const { createJiti }: typeof Jiti = require("jiti");
  if (cache) mkdirSync(cache, { recursive: true, mode: 0o700 });
  const options = { fsCache: cache, moduleCache: false, virtualModules: providedModules() };
  const jiti = createJiti(file, options);

  const isOwn = (path: string) => !relative(dirname(file), path).includes("node_modules");
  const known = new Set(Object.keys(require.cache));
  const hooks = loadAfresh(isOwn);
  signal.addEventListener("abort", () => hooks.deregister());
  try {
    const source = readTextFile(file, Number.POSITIVE_INFINITY);
    const how = { filename: file, async: true, forceTranspile: true };
    const module = Object(await jiti.evalModule(source, how));
    const factory: ExtensionFactory = module.default ?? module;
    if (typeof factory === "function") return factory;
    throw new Error(
      "Its default export must be a function. If it is only a part of another extension, move both into a folder with an index.ts.",
    );
  } finally {
    hooks.deregister();
    for (const path of Object.keys(require.cache)) {
      if (!known.has(path) && isOwn(path)) delete require.cache[path];
    }
  }
}

/** jiti leaves plain JavaScript to Node, which loads a module again only under a new address. */
function loadAfresh(isOwn: (path: string) => boolean) {
  const mark = `?brine-load=${randomUUID()}`;
  return registerHooks({
    resolve(specifier, context, next) {
      const found = next(specifier, context);
      const { parentURL = "", conditions } = context;
      const isTheirs = parentURL.endsWith(mark) || parentURL.includes("/node_modules/jiti/");
      const isFile = /^file:[^?]*$/.test(found.url) && [...conditions].includes("import");
      if (!isTheirs || !isFile || !isOwn(fileURLToPath(found.url))) return found;
      return { ...found, url: found.url + mark };
    },
  });
}
