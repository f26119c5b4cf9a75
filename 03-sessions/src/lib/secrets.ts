// Tells secrets from other settings, and keeps them out of text and out of other programs' hands.
import type { Env } from "./env.ts";

const SECRET_NAME =
  /(key|token|secret|passw(or)?d|passphrase|credential|cookie)s?($|[_\d])|(^|_)(auth|pass|pwd|pat|dsn|headers)$/i;
const URL_WITH_PASSWORD = /:\/\/[^/:@\s]*:[^/@\s]+@/;
/** To hide a password such as "postgres" wherever it appears would mangle ordinary text. */
const LIKE_A_WORD = /^(.{0,7}|[a-z]{8,15})$/is;

function isSecret(name: string, value: string): boolean {
  if (name === "PWD" || /_(file|path|dir)$/i.test(name)) return false;
  return SECRET_NAME.test(name) || URL_WITH_PASSWORD.test(value);
}

/** The values of the secrets anywhere in an environment or a config, longest first. */
export function secretsIn(value: unknown, name = ""): string[] {
  if (typeof value === "string") {
    return !LIKE_A_WORD.test(value) && isSecret(name, value) ? [value] : [];
  }
  if (typeof value !== "object" || value === null) return [];
  const found = Object.entries(value).flatMap(([key, item]) => secretsIn(item, key));
  return found.sort((first, second) => second.length - first.length);
}

export function redact(text: string, secrets: string[]): string {
  return secrets.reduce((safe, secret) => safe.replaceAll(secret, "[secret]"), text);
}

/** An environment with no variable that is named like a secret or that holds a known one. */
export function withoutSecrets(env: Env, secrets: string[]): Env {
  const kept = Object.entries(env).filter(
    ([name, value = ""]) =>
      !isSecret(name, value) && !secrets.some((secret) => value.includes(secret)),
  );
  return Object.fromEntries(kept);
}
