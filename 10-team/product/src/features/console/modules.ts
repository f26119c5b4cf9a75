// Turns a source file into a module that a browser can run, so that the console needs no build.

import { readFileSync } from "node:fs";
import { createRequire, stripTypeScriptTypes } from "node:module";
import { dirname, join, posix } from "node:path";
import { describeError } from "../../lib/errors.ts";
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

/** `path` is where the module is served, beside the files of static/. */
export function browserModule(file: string, path: string): string {
  const source = readFileSync(file, "utf8");
  const code = file.endsWith(".ts") ? withoutTypes(source, path) : source;
  // An import map would do this, but it is an inline script, which the security policy forbids.
  return code.replace(BARE_IMPORT, (_, from, name) => {
    return `${from}"./${posix.relative(posix.dirname(path), pathOf(name))}"`;
  });
}

function withoutTypes(source: string, path: string): string {
  // Node warns that the function is experimental, which a user can do nothing about.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    // Each type leaves spaces in its place, so the browser's line numbers are the source's.
    return stripTypeScriptTypes(source);
  } catch (error) {
    // One file's bad syntax must fail only the view that imports it.
    return `throw new SyntaxError(${JSON.stringify(`${path}: ${describeError(error)}`)});`;
  } finally {
    process.emitWarning = emitWarning;
  }
}
