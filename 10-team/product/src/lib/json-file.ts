// Small JSON files that Brine or npm wrote, and logs with one JSON value on each line.

import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import type * as z from "zod";
import { parseJson } from "./json.ts";
import { NAME } from "./name.ts";

/** Undefined if the file is missing, or is not JSON. */
export function readJsonFile(file: string): unknown {
  return existsSync(file) ? parseJson(readFileSync(file, "utf8")) : undefined;
}

/** A line end goes on both sides, so that a line torn by a crash does not damage the next. */
export function appendJsonLine(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  appendFileSync(file, `\n${JSON.stringify(value)}\n`, { mode: 0o600 });
}

/** The lines of a log that fit `line`. Throws if any has a later version than this Brine writes. */
export function readJsonLines<Line>(file: string, line: z.ZodType<Line>, version: number): Line[] {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  const values = text.split("\n").filter(Boolean).map(parseJson);
  if (values.some((value) => Object(value).version > version)) {
    throw new Error(`${file} was written by a newer ${NAME}. Upgrade, or move that file away.`);
  }
  return values.flatMap((value) => line.safeParse(value).data ?? []);
}
