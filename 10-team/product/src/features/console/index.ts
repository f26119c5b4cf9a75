// Serves the web console. It is only files: all that it knows, it asks the API for, with the token.

import { globSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, extname, join, sep } from "node:path";
import { defineFeature } from "../../base/definition.ts";
import { PACKAGE_FOLDER } from "../../lib/installation.ts";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

export default defineFeature({
  start: () => ({
    routes(api) {
      // A route for each file, so that no part of an address ever becomes part of a path.
      for (const [url, file] of filesByUrl()) {
        api.get(url, { config: { open: true }, schema: { hide: true } }, async (_, reply) =>
          reply.type(TYPES[extname(file)] ?? "text/plain").send(await readFile(file)),
        );
      }
    },
  }),
});

function filesByUrl(): Map<string, string> {
  const folder = join(import.meta.dirname, "static");
  const { resolve } = createRequire(join(PACKAGE_FOLDER, "package.json"));
  const files = new Map([
    ["/", join(folder, "index.html")],
    ["/docs", join(folder, "docs.html")],
    ["/console/marked.js", join(dirname(resolve("marked/package.json")), "lib/marked.umd.js")],
  ]);
  for (const path of globSync("**/*.{css,js,svg}", { cwd: folder })) {
    files.set(`/console/${path.replaceAll(sep, "/")}`, join(folder, path));
  }
  return files;
}
