// Which copy of Brine this is.
import { readFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";

/** The folder that holds its package.json. */
export const PACKAGE_FOLDER = resolve(import.meta.dirname, "../..");

/** It was installed as a package, and is not being run from a checkout. */
export const IS_INSTALLED = PACKAGE_FOLDER.split(sep).includes("node_modules");

export function ownVersion(): string {
  return JSON.parse(readFileSync(join(PACKAGE_FOLDER, "package.json"), "utf8")).version;
}
