// Refuses a `write` that would destroy text which the model has not seen.

import { createReadStream, readFileSync, statSync } from "node:fs";
import { text as collect } from "node:stream/consumers";
import type { Message } from "../../../../src/core/model.ts";
import type { Limits } from "../../config/limits.ts";
import { imageType } from "../../lib/image.ts";
import { isBinary, readStart } from "../../lib/plain-file.ts";
import { MASK, redact } from "../../lib/secrets.ts";
import { MIB } from "../../lib/text.ts";
import { decodeStream } from "../../lib/text-file.ts";

import { comparable, howMuchSeen } from "./seen.ts";

type Write = { path: string; content: string };
type Known = { history: Message[]; cwd: string; secrets: string[]; limits: Limits };

const ADVICE = {
  nothing: "exists, and you have not read it. Read it first, or use edit.",
  part: "holds lines that you have not read. Read all of it first, or use edit.",
  long: "has a line too long to read. Use edit or another name, or remove it first.",
  stale: "is not as you last saw it. Read it again, or use edit.",
};

export async function checkOverwrite(file: string, { path, content }: Write, known: Known) {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return;
  const start = readStart(file);
  if (stats.size > known.limits.attachment_bytes || isBinary(start) || imageType(start)) {
    throw new Error(
      `Not written: ${path} is binary or too large to read. Use another name, or remove it first.`,
    );
  }
  const text = await collect(decodeStream(createReadStream(file)));
  if (text.trim() === "" || comparable(text) === comparable(content)) return;

  const mask = (shown: string) => comparable(redact(shown, known.secrets));
  const seen = howMuchSeen({ file, text, mask }, known.history, known.cwd);
  if (seen === "all") return;
  const isLong = (line: string) => Buffer.byteLength(line) >= known.limits.output_bytes;
  throw new Error(`Not written: ${path} ${ADVICE[text.split("\n").some(isLong) ? "long" : seen]}`);
}

/** A model that read a file and writes it back would put the mask in place of the secret. */
export function refuseToEraseSecret(write: Write, locate: () => string, secrets: string[]): void {
  if (!write.content.includes(MASK)) return;
  const file = locate();
  const stats = statSync(file, { throwIfNoEntry: false });
  const old = stats?.isFile() && stats.size <= MIB ? readFileSync(file, "utf8") : "";
  if (!secrets.some((secret) => old.includes(secret))) return;
  throw new Error(`Not written: ${MASK} hides a real value in ${write.path}. Use edit, around it.`);
}
