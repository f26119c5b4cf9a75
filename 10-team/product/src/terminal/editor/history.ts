// The editor's history, stored in the workspace as one JSON object per line.

import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { replaceFile } from "../../lib/atomic.ts";
import { describeError } from "../../lib/errors.ts";
import { parseJson } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";

const VERSION = 1;
const KEPT = 500;
/** A longer message is kept only in memory. The session file has it anyway. */
const LONGEST_SAVED = 10_000;

export type History = ReturnType<typeof inputHistory>;

interface Options {
  file: string;
  /** What to store of a line, if anything. */
  toSave(line: string): string | undefined;
  warn(text: string): void;
}

export function inputHistory({ file, toSave, warn }: Options) {
  let loaded: string[] | undefined;
  let writable = true;

  function load(): string[] {
    const stored = existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
    const records = stored.map((line) => Object(parseJson(line)));
    if (records.some(({ version }) => version > VERSION)) {
      throw new Error(`${file} was written by a newer ${NAME}, and is left as it is.`);
    }
    if (stored.length > KEPT * 2) replaceFile(file, stored.slice(-KEPT).join("\n"));
    return records.slice(-KEPT).flatMap(({ text }) => (typeof text === "string" ? text : []));
  }

  function save(text: string): void {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    // The line end comes first, so that a line torn by a crash does not take the next with it.
    appendFileSync(file, `\n${JSON.stringify({ version: VERSION, text })}`, { mode: 0o600 });
  }

  /** If the file cannot be used, warns once and stops saving, so that the chat goes on. */
  function attempt<Result>(work: () => Result): Result | undefined {
    try {
      return writable ? work() : undefined;
    } catch (error) {
      writable = false;
      warn(`What you type is not being kept. ${describeError(error)}`);
      return undefined;
    }
  }

  /** Oldest first. */
  function lines(): string[] {
    loaded ??= attempt(load) ?? [];
    return loaded;
  }

  return {
    lines,
    add(line: string): void {
      if (line.trim() === "" || line === lines().at(-1)) return;
      lines().push(line);
      const text = line.length <= LONGEST_SAVED && toSave(line);
      if (text) attempt(() => save(text));
    },
  };
}
