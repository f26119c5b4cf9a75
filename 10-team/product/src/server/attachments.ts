// Shows the model a file that came in a chat, and saves it for the tools if its sender may use them.
import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { envelope } from "../../../src/core/envelope.ts";
import type { UserBlock } from "../../../src/core/model.ts";
import type { App } from "../base/app.ts";
import {
  type Converter,
  imageFor,
  moreNote,
  type NamedBytes,
  pictureBlocks,
  readableKinds,
} from "../core/converter.ts";
import { createFile } from "../lib/atomic.ts";
import { firstPart } from "../lib/clip.ts";
import { describeError } from "../lib/errors.ts";
import { imageType } from "../lib/image.ts";
import { isBinary } from "../lib/plain-file.ts";
import { count } from "../lib/text.ts";
import { decodeStream } from "../lib/text-file.ts";

/** `problem` says why a saved file is not shown. Throws if a file is neither saved nor shown. */
export async function blocksFor(
  file: NamedBytes,
  keep: { cwd: string; id: string } | undefined,
  { limits, engine }: App,
  signal: AbortSignal,
): Promise<{ shown: UserBlock[]; problem?: string }> {
  const { bytes } = file;
  // The sender chose the name, so it must not act as a path, or pass for an AGENTS.md or a .env.
  const name = [...file.name.replace(/[^\p{L}\p{N}\p{M}._-]+/gu, "_")].slice(-50).join("");
  const about = { name, ...(keep && { saved: save(bytes, name, keep) }) };
  const label = (text: string) => ({ type: "text", text: envelope("file", text, about) }) as const;
  const [converter] = engine.hooks().all("converter");

  if (imageType(bytes)) {
    try {
      return {
        shown: [label("The image follows."), await imageFor({ name, bytes }, converter, signal)],
      };
    } catch (error) {
      if (!keep) throw error;
      return { shown: [label("It is an image.")], problem: describeError(error) };
    }
  }
  if (isBinary(bytes)) {
    try {
      if (!converter?.knows({ name, bytes })) {
        throw new Error(`Only ${readableKinds(converter)} can be read here.`);
      }
      return { shown: await converted({ name, bytes }, about, converter, signal) };
    } catch (error) {
      if (!keep) throw error;
      const shown = [label(`It is binary: ${count(bytes.length, "byte")}.`)];
      return { shown, problem: describeError(error) };
    }
  }
  const start = bytes.subarray(0, limits.output_bytes * 4);
  const text = (await Array.fromAsync(decodeStream(Readable.from([start])))).join("");
  const part = firstPart(text, limits);
  return { shown: [label(part === text ? text : `${part}\n[Cut here.]`)] };
}

/** The first part of a file such as a PDF, and how to get the next. */
async function converted(
  file: NamedBytes,
  about: { name: string; saved?: string },
  converter: Converter,
  signal: AbortSignal,
): Promise<UserBlock[]> {
  const part = await converter.read(file, {}, signal);
  const kept = part.more && !about.saved && (await converter.keep(file, part.more.offset));
  const more = moreNote(part, (offset) => kept || `read ${about.saved} with offset ${offset}`);
  const wrap = (text: string) => envelope("file", text, about);
  return [{ type: "text", text: wrap(part.text + more) }, ...pictureBlocks(part, wrap)];
}

/** The path comes from the message's id, so a second try makes no second file. */
function save(bytes: Buffer, name: string, { cwd, id }: { cwd: string; id: string }): string {
  const unique = createHash("sha256").update(id).digest("hex").slice(0, 10);
  const path = `received/${unique}-${name}`;
  mkdirSync(join(cwd, "received"), { recursive: true });
  createFile(join(cwd, path), bytes);
  return path;
}
