// Environment variables, with .env files filling the gaps. The result is a copy, so the secrets
// in those files do not pass to other programs.
import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { parseEnvText } from "./env-syntax.ts";
import { findEntry } from "./paths.ts";
import { readTextFile } from "./text-file.ts";

export type Env = Record<string, string | undefined>;

/** The real environment wins, then each file in turn. An empty value counts as none. */
export function loadEnv(real: Env, files: string[], warn: (text: string) => void): Env {
  const env: Env = Object.create(null);
  for (const source of [real, ...files.map((file) => readEnvFile(file, warn))]) {
    for (const [name, value] of Object.entries(source)) {
      if (value) env[name] ??= value;
    }
  }
  return env;
}

/** Marks a variable as coming from an untrusted folder. The space keeps the key from clashing. */
export function markBorrowed(env: Env, name: string): void {
  env[`${name} is borrowed`] = "yes";
}

export function isBorrowed(env: Env, name: string): boolean {
  return `${name} is borrowed` in env;
}

function readEnvFile(path: string, warn: (text: string) => void): Env {
  const file = findEntry(dirname(path), basename(path));
  // A folder named .env is a Python virtual environment.
  if (!file || statSync(file).isDirectory()) return {};

  const values = parseEnvText(readTextFile(file), (line, problem) =>
    warn(`${file}:${line}: ${problem}`),
  );
  const upperCased = [...values].map(([name, value]) => [name.toUpperCase(), value]);
  return Object.fromEntries([...upperCased, ...values]);
}
