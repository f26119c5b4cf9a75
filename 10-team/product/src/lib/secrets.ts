// Finds secrets in settings, masks them in text, and removes them from child processes'
// environments.
import type { Env } from "./env.ts";
import { mapStrings } from "./json.ts";

const SECRET_NAME =
  /(key|token|secret|passw(or)?d|passphrase|credential|cookie)s?($|[_\d])|(^|_)(auth|pass|pwd|pat|dsn|headers)$/i;
const URL_WITH_PASSWORD = /:\/\/[^/:@\s]*:[^/@\s]+@/;
/** Values that are not masked: masking a password such as "admin" would mangle ordinary text. */
const LIKE_A_WORD = /^(.{0,7}|[a-z]{8,15})$/is;

export const MASK = "[secret]";
/** The marks that tools leave where they truncate their output. */
const CUT = /(…|\n\[|\]\n)/;
const SHORTEST_PART = 12;

function isSecret(name: string, value: string): boolean {
  if (/^(PWD|GIT_CONFIG_KEY_\d+)$|_(file|path|dir)$/i.test(name)) return false;
  return SECRET_NAME.test(name) || URL_WITH_PASSWORD.test(value);
}

/** The values of the secrets anywhere in an environment or a config, longest first. */
export function secretsIn(settings: unknown): string[] {
  const found = new Set<string>();
  function visit(value: unknown, name: string): void {
    if (typeof value === "string" && /authorization$/i.test(name)) {
      // In such a header, the secret follows a word such as Bearer.
      visit(value.split(" ").at(-1), "token");
    } else if (typeof value === "string") {
      if (!LIKE_A_WORD.test(value) && isSecret(name, value)) found.add(value);
    } else if (typeof value === "object" && value !== null) {
      for (const [key, item] of Object.entries(value)) visit(item, key);
    }
  }
  visit(settings, "");
  return [...found].sort((first, second) => second.length - first.length);
}

export function redact(text: string, secrets: string[]): string {
  return secrets.reduce((safe, secret) => safe.replaceAll(secret, MASK), text);
}

/** The first index from which the rest of a streamed text may be the start of a secret. */
export function startOfPartialSecret(text: string, secrets: string[]): number {
  const starts = secrets.map((secret) => {
    let at = Math.max(0, text.length - secret.length);
    while (!secret.startsWith(text.slice(at))) at++;
    return at;
  });
  return Math.min(text.length, ...starts);
}

/** A copy of `value`, as JSON would carry it, with no secret in any key or text. */
export function redactAll<Value>(value: Value, secrets: string[]): Value {
  return mapStrings(value, (text) => redact(text, secrets));
}

/** Like `redact`, but also masks the remaining part of a secret that was truncated. */
export function redactOutput(text: string, secrets: string[]): string {
  const pieces = redact(text, secrets).split(CUT);
  return pieces.map((piece) => secrets.reduce(withoutEdges, piece)).join("");
}

function withoutEdges(piece: string, secret: string): string {
  for (let length = Math.min(piece.length, secret.length); length >= SHORTEST_PART; length--) {
    if (piece.endsWith(secret.slice(0, length))) return piece.slice(0, -length) + MASK;
    if (piece.startsWith(secret.slice(-length))) return MASK + piece.slice(length);
  }
  return piece;
}

/** An environment with no variable that is named like a secret or that holds a known one. */
export function withoutSecrets(env: Env, secrets: string[]): Env {
  const kept = Object.entries(env).filter(
    ([name, value = ""]) =>
      !isSecret(name, value) && !secrets.some((secret) => value.includes(secret)),
  );
  // Git's numbered settings can carry a login, and git fails if only some of them are there.
  return Object.fromEntries(kept.filter(([name]) => !/^GIT_CONFIG_(COUNT|KEY_|VALUE_)/.test(name)));
}
