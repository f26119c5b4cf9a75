// Turns a source file into a module that a browser can run, so that the console needs no build.

import { readFile } from "node:fs/promises";
import { createRequire, stripTypeScriptTypes } from "node:module";
import { dirname, join, posix } from "node:path";
import { PACKAGE_FOLDER } from "../../lib/installation.ts";

/** Each library's file in its package. */
const LIBRARIES = {
  marked: "lib/marked.esm.js",
  preact: "dist/preact.mjs",
  "preact/hooks": "hooks/dist/hooks.mjs",
};
const BARE_IMPORT = /(\bfrom ?)"(brine\/console|marked|preact|preact\/hooks)"/g;

const pathOf = (name: string) => (name in LIBRARIES ? `libraries/${name}.js` : "lib/index.ts");

export function libraryFiles() {
  const { resolve } = createRequire(join(PACKAGE_FOLDER, "package.json"));
  return Object.entries(LIBRARIES).map(([name, file]) => {
    const folder = dirname(resolve(`${name.split("/")[0]}/package.json`));
    return { path: pathOf(name), file: join(folder, file) };
  });
}

/** `path` is where the module is served, below /console/. */
export async function browserModule(file: string, path: string): Promise<string> {
  const source = await readFile(file, "utf8");
  const code = file.endsWith(".ts") ? stripQuietly(source) : source;
  // An import map would do this, but it is an inline script, which the security policy forbids.
  return code.replace(BARE_IMPORT, (_, from, name) => {
    return `${from}"./${posix.relative(posix.dirname(path), pathOf(name))}"`;
  });
}

/** Node warns that the function is experimental, which a user can do nothing about. */
function stripQuietly(source: string): string {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return stripTypeScriptTypes(source);
  } finally {
    process.emitWarning = emitWarning;
  }
}
