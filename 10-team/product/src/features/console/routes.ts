// Serves static/ at /console/, and the `views` folder of each feature below it.

import { globSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, extname, join, parse, sep } from "node:path";
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import type { Api } from "../../http/routes.ts";
import { browserModule, libraryFiles } from "./modules.ts";
import { pageHtml } from "./page.ts";
import type { ConsoleSettings } from "./shapes.ts";

const STATIC = join(import.meta.dirname, "static");
const SCRIPT = "text/javascript; charset=utf-8";
const TYPES: Record<string, string> = {
  "": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": SCRIPT,
  ".ts": SCRIPT,
  ".svg": "image/svg+xml",
};
/** The others build on these, and so come after them. */
const FIRST_STYLES = ["styles/base.css", "styles/layout.css", "styles/parts.css"];

export function serveConsole(api: Api, { options, zones, limits }: App): void {
  /** Each file has a route of its own, so that no part of a URL is ever used as a path. */
  function serve(url: string, read: () => string | Promise<Buffer | string>): void {
    api.get(url, { config: { open: true }, schema: { hide: true } }, async (_, reply) =>
      reply.type(TYPES[extname(url)] ?? "").send(await read()),
    );
  }

  const added = options.definitions.flatMap(({ views }) =>
    views ? filesIn(views, `features/${basename(dirname(views))}/`) : [],
  );
  const files = [...filesIn(STATIC), ...added];
  for (const { path, file } of [...files, ...libraryFiles()]) {
    const isScript = TYPES[extname(path)] === SCRIPT;
    serve(`/console/${path}`, () => (isScript ? browserModule(file, path) : readFile(file)));
  }
  serve("/", () => pageHtml("Brine", "main.ts"));
  serve("/docs", () => pageHtml("Brine API", "docs.ts"));

  // The page loads these two files, and so never has to name a view.
  const under = (folder: string) =>
    files.map(({ path }) => path).filter((path) => basename(dirname(path)) === folder);
  const views = under("views").map(
    (path) => `export { default as "${parse(path).name}" } from "./${path}";\n`,
  );
  const styles = [...new Set([...FIRST_STYLES, ...under("styles")])].map(
    (path) => `@import "${path}";\n`,
  );
  serve("/console/views.js", () => views.join(""));
  serve("/console/styles.css", () => styles.join(""));

  api.get("/console/settings", { schema: { hide: true } }, (): ConsoleSettings => {
    const { message_bytes, attachment_bytes } = limits;
    return { timezone: zones.of(TERMINAL) ?? null, limits: { message_bytes, attachment_bytes } };
  });
}

function filesIn(folder: string, prefix = "") {
  const paths = globSync("**/*.{css,js,svg,ts}", { cwd: folder, exclude: ["**/*.d.ts"] }).sort();
  return paths.map((path) => ({
    path: prefix + path.replaceAll(sep, "/"),
    file: join(folder, path),
  }));
}
