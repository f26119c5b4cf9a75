// Reads one part of a document. Its text is cached, so that the next part needs no conversion.
import { hash } from "node:crypto";
import type { App } from "../../base/app.ts";
import type { Converter, NamedBytes } from "../../core/converter.ts";
import { imageBlock } from "../../lib/image.ts";
import { setNewest } from "../../lib/recent.ts";
import { redact } from "../../lib/secrets.ts";
import { count } from "../../lib/text.ts";
import type { Section } from "./job.ts";
import { kindOf } from "./kinds.ts";
import { partOf } from "./parts.ts";
import { runJob } from "./run-job.ts";
import { captionFor } from "./text-only.ts";

const MOST_CACHED = 4;
/** The cache is emptied when it has not been used for this long. */
const IDLE_MS = 10 * 60_000;

export type DocumentReader = Converter["read"];

export function documentReader({ limits, secretsOf }: App): DocumentReader {
  const cache = new Map<string, Section[]>();
  const expiry = setTimeout(() => cache.clear(), IDLE_MS).unref();

  async function sectionsOf(file: NamedBytes, signal?: AbortSignal): Promise<Section[]> {
    const { name, bytes } = file;
    const kind = kindOf(file) ?? { refusal: "is not a document." };
    if ("refusal" in kind) throw new Error(`${name} ${kind.refusal}`);
    const key = hash("sha256", bytes);
    const sections =
      cache.get(key) ?? (await runJob({ task: "text", bytes, ...kind }, name, signal));
    setNewest(cache, key, sections, MOST_CACHED);
    expiry.refresh();
    return sections;
  }

  async function picturesOf({ name, bytes }: NamedBytes, pages: number[], signal?: AbortSignal) {
    if (pages.length === 0) return [];
    const drawn = await runJob({ task: "draw", bytes, pages }, name, signal);
    const pictures = drawn.map(async (jpeg, index) => ({
      caption: captionFor(pages[index] ?? 0),
      image: await imageBlock(jpeg, name),
    }));
    return await Promise.all(pictures);
  }

  return async (file, range, signal) => {
    const secrets = secretsOf();
    // Mask before anything is cut, since half of a secret would not match.
    const sections = (await sectionsOf(file, signal)).map(({ title, text, picture }) => ({
      title: title && redact(title, secrets),
      text: redact(text, secrets),
      picture,
    }));
    const { pages, lineCount, ...part } = partOf(sections, range, limits);
    if ((range.offset ?? 1) > lineCount) {
      throw new Error(`${file.name} has only ${count(lineCount, "line")}. Use a lower offset.`);
    }
    return { ...part, pictures: await picturesOf(file, pages, signal) };
  };
}
