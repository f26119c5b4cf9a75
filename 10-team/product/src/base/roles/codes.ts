// One-time codes that a person can read and type.
import { randomInt } from "node:crypto";

/** Leaves out the characters that are easy to confuse. Each holds 4.9 bits. */
export const ALPHABET = "ABCDEFGHJKMNPQRSTVWXYZ23456789";

export function randomCode(length: number): string {
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
}
