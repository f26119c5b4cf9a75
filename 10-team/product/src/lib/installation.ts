// Where this copy of Brine is installed, and its version.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";

/** The folder that holds `src/` and `default_workspace/`. */
export const PRODUCT_FOLDER = resolve(import.meta.dirname, "../..");

/** The folder that holds package.json: `PRODUCT_FOLDER` in a fork, and its parent in the course. */
export const PACKAGE_FOLDER = existsSync(join(PRODUCT_FOLDER, "package.json"))
  ? PRODUCT_FOLDER
  : dirname(PRODUCT_FOLDER);

/** True for an installed package, and false for a checkout. */
export const IS_INSTALLED = PACKAGE_FOLDER.split(sep).includes("node_modules");

export function ownVersion(): string {
  return JSON.parse(readFileSync(join(PACKAGE_FOLDER, "package.json"), "utf8")).version;
}
