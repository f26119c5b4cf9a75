// Keeps known secrets out of saved content. Each is replaced by a marker, from which it can be put
// back for as long as Brine still knows it.
import { hash } from "node:crypto";
import { hashOf } from "./versions.ts";

/** A short hash: enough to tell a workspace's secrets apart, and too short to reveal one. */
export function tagOf(secret: string): string {
  return hash("sha256", `undo ${secret}`).slice(0, 6);
}

export function masked(bytes: Buffer, secrets: string[]): Buffer {
  return secrets.reduce((safe, secret) => replaced(safe, secret, markerOf(secret)), bytes);
}

/** Restores the content whose hash is `wanted`. Undefined if a secret in it has since changed. */
export function unmasked(saved: Buffer, wanted: string, secrets: string[]): Buffer | undefined {
  if (hashOf(saved) === wanted) return saved;
  const whole = secrets.reduce((bytes, secret) => replaced(bytes, markerOf(secret), secret), saved);
  return hashOf(whole) === wanted ? whole : undefined;
}

function markerOf(secret: string): string {
  return `[secret ${tagOf(secret)}]`;
}

function replaced(bytes: Buffer, old: string, wanted: string): Buffer {
  if (!bytes.includes(old)) return bytes;
  // Latin-1 has a character for each byte, so any content passes through unharmed.
  const asBytes = (text: string) => Buffer.from(text).toString("latin1");
  return Buffer.from(bytes.toString("latin1").split(asBytes(old)).join(asBytes(wanted)), "latin1");
}
