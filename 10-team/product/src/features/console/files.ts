// The files that the browser loads: static/, each feature's `views` folder, and three libraries.

import { hash } from "node:crypto";
import { globSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join, sep } from "node:path";
import { browserModule, libraryFiles } from "./modules.ts";

const SCRIPT = "text/javascript; charset=utf-8";
export const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".js": SCRIPT,
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".ts": SCRIPT,
};

export interface BrowserFiles {
  /** A hash of them all. It is part of their addresses, so a browser may keep them for good. */
  version: string;
  /** Each file's content, by the path at which it is served. */
  bodies: Map<string, Buffer>;
}

export const isScript = (path: string) => CONTENT_TYPES[extname(path)] === SCRIPT;

/** Nothing is read until the first call of `latest` or `fresh`. */
export function browserFiles(viewFolders: string[]) {
  let kept: { stamp: string; files: BrowserFiles } | undefined;

  /** Looks at the disk, so that a reload shows an edit. */
  function fresh(): BrowserFiles {
    const sources = [
      ...filesIn(join(import.meta.dirname, "static"), ""),
      ...viewFolders.flatMap((folder) => filesIn(folder, `features/${basename(dirname(folder))}/`)),
      ...libraryFiles(),
    ];
    const stamp = sources.map(({ file }) => `${file} ${statSync(file).ctimeMs}`).join("\n");
    if (kept?.stamp !== stamp) kept = { stamp, files: read(sources) };
    return kept.files;
  }

  return { fresh, latest: () => kept?.files ?? fresh() };
}

function filesIn(folder: string, prefix: string) {
  const paths = globSync("**/*.{css,js,png,svg,ts}", { cwd: folder, exclude: ["**/*.d.ts"] });
  return paths
    .sort()
    .map((path) => ({ path: prefix + path.replaceAll(sep, "/"), file: join(folder, path) }));
}

function read(sources: { path: string; file: string }[]): BrowserFiles {
  const bodies = new Map<string, Buffer>();
  for (const { path, file } of sources) {
    bodies.set(path, isScript(path) ? Buffer.from(browserModule(file, path)) : readFileSync(file));
  }
  const hashes = [...bodies].map(([path, body]) => `${path} ${hash("sha256", body)}`);
  return { version: hash("sha256", hashes.join("\n")).slice(0, 12), bodies };
}
