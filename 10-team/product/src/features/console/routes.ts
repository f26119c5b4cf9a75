// Serves static/ at /console/, with the `views` folder of each feature laid over it.
import { globSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, extname, join, sep } from "node:path";
import type { Definition } from "../../base/definition.ts";
import type { Api } from "../../http/routes.ts";
import { PACKAGE_FOLDER } from "../../lib/installation.ts";

const STATIC = join(import.meta.dirname, "static");
const TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

export function serveConsole(api: Api, definitions: Definition[]): void {
  /** Each file has a route of its own, so that no part of a URL is ever used as a path. */
  function serve(url: string, read: () => string | Promise<Buffer>): void {
    const type = TYPES[extname(url)] ?? "text/html; charset=utf-8";
    api.get(url, { config: { open: true }, schema: { hide: true } }, async (_, reply) =>
      reply.type(type).send(await read()),
    );
  }

  const { resolve } = createRequire(join(PACKAGE_FOLDER, "package.json"));
  const marked = join(dirname(resolve("marked/package.json")), "lib/marked.umd.js");
  const added = definitions.flatMap(({ views }) => (views ? filesIn(views) : []));
  for (const { path, file } of [...filesIn(STATIC), ...added]) {
    serve(`/console/${path}`, () => readFile(file));
  }
  serve("/", () => readFile(join(STATIC, "index.html")));
  serve("/docs", () => readFile(join(STATIC, "docs.html")));
  serve("/console/marked.js", () => readFile(marked));

  // The page loads these two files, and so never has to name a feature.
  const under = (folder: string) =>
    added.map(({ path }) => path).filter((path) => path.startsWith(folder));
  const modules = under("views/").map((path) => `export * from "./${path}";\n`);
  const styles = under("styles/").map((path) => `@import "${path}";\n`);
  serve("/console/features.js", () => modules.join(""));
  serve("/console/features.css", () => styles.join(""));
}

function filesIn(folder: string) {
  const paths = globSync("**/*.{css,js,svg}", { cwd: folder });
  return paths.map((path) => ({ path: path.replaceAll(sep, "/"), file: join(folder, path) }));
}
