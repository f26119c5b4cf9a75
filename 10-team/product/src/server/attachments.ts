// Shows the model a file that came in a chat, and saves it for the tools if its sender may use them.
import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { envelope } from "../../../src/core/envelope.ts";
import type { UserBlock } from "../../../src/core/model.ts";
import type { App } from "../base/app.ts";
import { createFile } from "../lib/atomic.ts";
import { firstPart } from "../lib/clip.ts";
import { describeError } from "../lib/errors.ts";
import { imageBlock, imageType } from "../lib/image.ts";
import { isBinary } from "../lib/plain-file.ts";
import { count } from "../lib/text.ts";
import { decodeStream } from "../lib/text-file.ts";

const NOT_TEXT = "Only text and images can be read here.";

/** `problem` says why a saved file is not shown. Throws if a file is neither saved nor shown. */
export async function blocksFor(
  file: { name: string; bytes: Buffer },
  keep: { cwd: string; id: string } | undefined,
  { limits }: App,
  _signal: AbortSignal,
): Promise<{ shown: UserBlock[]; problem?: string }> {
  const { bytes } = file;
  // The sender chose the name, so it must not act as a path, or pass for an AGENTS.md or a .env.
  const name = [...file.name.replace(/[^\p{L}\p{N}\p{M}._-]+/gu, "_")].slice(-50).join("");
  const about = { name, ...(keep && { saved: save(bytes, name, keep) }) };
  const label = (text: string) => ({ type: "text", text: envelope("file", text, about) }) as const;

  if (imageType(bytes)) {
    try {
      return { shown: [label("The image follows."), await imageBlock(bytes, name)] };
    } catch (error) {
      if (!keep) throw error;
      return { shown: [label("It is an image.")], problem: describeError(error) };
    }
  }
  if (isBinary(bytes)) {
    if (!keep) throw new Error(NOT_TEXT);
    return { shown: [label(`It is binary: ${count(bytes.length, "byte")}.`)], problem: NOT_TEXT };
  }
  const start = bytes.subarray(0, limits.output_bytes * 4);
  const text = (await Array.fromAsync(decodeStream(Readable.from([start])))).join("");
  const part = firstPart(text, limits);
  return { shown: [label(part === text ? text : `${part}\n[Cut here.]`)] };
}

/** The path comes from the message's id, so a second try makes no second file. */
function save(bytes: Buffer, name: string, { cwd, id }: { cwd: string; id: string }): string {
  const unique = createHash("sha256").update(id).digest("hex").slice(0, 10);
  const path = `received/${unique}-${name}`;
  mkdirSync(join(cwd, "received"), { recursive: true });
  createFile(join(cwd, path), bytes);
  return path;
}
