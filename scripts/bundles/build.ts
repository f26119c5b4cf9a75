// The tests start many processes, and most of a start goes on finding and reading the libraries'
// hundreds of files. So each run joins those into a few, which redirect.js gives to a process.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "rolldown";
import { readText } from "../steps/files.ts";

/** Always the same folder, because Node's compile cache goes by path. */
const FOLDER = join(import.meta.dirname, "../../node_modules/.cache/bundles");
/** Each way into a library is listed, so that a process has one copy of it. */
const LIBRARIES = [
  "@anthropic-ai/sdk",
  "commander",
  "gray-matter",
  "yaml",
  "zod",
  "zod/v4",
  "zod/v4/core",
];

export async function setup(): Promise<void> {
  const entries = new Map<string, string>();
  const redirects: Record<string, string> = {};
  for (const library of LIBRARIES) {
    const [name, url] = [library.replace(/\W/g, "_"), import.meta.resolve(library)];
    entries.set(name, await entryFor(url));
    redirects[url] = pathToFileURL(join(FOLDER, `${name}.mjs`)).href;
  }
  const { output } = await build({
    input: Object.fromEntries(entries.keys().map((name) => [name, name])),
    plugins: [
      {
        name: "entries",
        resolveId: (id) => (entries.has(id) ? id : null),
        load: (id) => entries.get(id),
      },
    ],
    platform: "node",
    logLevel: "silent",
    write: false,
    output: { entryFileNames: "[name].mjs", chunkFileNames: "[hash].mjs", comments: false },
  });
  mkdirSync(FOLDER, { recursive: true });
  for (const file of output) if (file.type === "chunk") save(file.fileName, file.code);
  save("redirects.json", JSON.stringify(redirects));
}

/** Exports the names that Node finds, which a bundler cannot always see in CommonJS. */
async function entryFor(url: string): Promise<string> {
  const names = Object.keys(await import(url)).filter((name) => name !== "module.exports");
  return `export { ${names.join()} } from ${JSON.stringify(fileURLToPath(url))};`;
}

/** Another run may be reading the file. */
function save(name: string, text: string): void {
  if (readText(join(FOLDER, name)) !== text) writeFileSync(join(FOLDER, name), text);
}
