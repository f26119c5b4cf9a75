// Takes features out of package.json, and out of the files that install, check and deploy a project.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseAllDocuments, parseDocument } from "yaml";
import { readText } from "../files.ts";
import { readManifest, writeManifest } from "../manifest.ts";
import { partsOnlyOf } from "./feature-parts.ts";

export const MARKED_FILES = [".ci/run", "Dockerfile", "compose.yaml"];
/** The mark, any comments below it, the next line, and the lines that are indented under that. */
export const MARKED = /^( *)# For the feature: (.*)\n(?:\1#.*\n)*.*\n(?:\1 .*\n)*/gm;

export function removeFromPackaging(folder: string, names: string[], libraries: string[]): void {
  const manifest = readManifest(folder);
  for (const library of libraries) {
    const types = `@types/${library.replace(/^@(.*)\//, "$1__")}`;
    delete manifest.dependencies?.[library];
    delete manifest.devDependencies?.[library];
    delete manifest.devDependencies?.[types];
  }
  for (const subcommand of partsOnlyOf(names, "offers")) {
    if (manifest.scripts?.[subcommand]?.endsWith(`.js ${subcommand}`)) {
      delete manifest.scripts[subcommand];
    }
  }
  writeManifest(folder, manifest);

  for (const path of MARKED_FILES) {
    const text = readText(join(folder, path)) ?? "";
    const kept = text.replace(MARKED, (lines, _indent, name) =>
      names.includes(name) ? "" : lines,
    );
    writeFileSync(join(folder, path), kept.replace(/\n{3,}/g, "\n\n"));
  }
}

/** Drops the settings for packages that the project's lockfile does not have. */
export function removeUnusedSettings(folder: string): void {
  const lockfile = parseAllDocuments(readText(join(folder, "pnpm-lock.yaml")) ?? "").at(-1);
  const ids = Object.keys(lockfile?.toJS().packages);
  const unusedIn = (settings: object) =>
    Object.keys(settings).filter((name) => !ids.some((id) => id.startsWith(`${name}@`)));

  const manifest = readManifest(folder);
  const overrides = Object(manifest.overrides);
  for (const name of unusedIn(overrides)) delete overrides[name];
  if (Object.keys(overrides).length === 0) delete manifest.overrides;
  writeManifest(folder, manifest);

  const file = join(folder, "pnpm-workspace.yaml");
  const workspace = parseDocument(readText(file) ?? "");
  const builds = workspace.toJS().allowBuilds ?? {};
  const unused = unusedIn(builds);
  for (const name of unused) workspace.deleteIn(["allowBuilds", name]);
  if (unused.length === Object.keys(builds).length) workspace.delete("allowBuilds");
  writeFileSync(file, String(workspace));
}
