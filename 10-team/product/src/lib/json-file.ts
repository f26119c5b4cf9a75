// Reads a small JSON file that Brine or npm wrote.

import { existsSync, readFileSync } from "node:fs";
import { parseJson } from "./json.ts";

/** Undefined if the file is missing, or is not JSON. */
export function readJsonFile(file: string): unknown {
  return existsSync(file) ? parseJson(readFileSync(file, "utf8")) : undefined;
}
