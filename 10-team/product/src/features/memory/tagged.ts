// A Markdown list in which each of Brine's bullets ends with JSON metadata in an HTML comment. Any
// other line was written by a person, and is never changed.

import * as z from "zod";
import { parseDefinition } from "../../lib/front-matter.ts";
import { parseJson } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";
import { oneLine } from "./bullet.ts";
import { withPlainSpaces } from "./search/passages.ts";

const VERSION = 1;
const frontMatter = z.looseObject({
  version: z.int().max(VERSION, `is that of a newer ${NAME}. Upgrade to use this file`).optional(),
});

export type Tagged<Tag> = Tag & { text: string };

export function taggedList<Tag extends { id: string }>(tag: z.ZodType<Tag>, heading: string) {
  function entryIn(line: string): Tagged<Tag> | undefined {
    const at = line.lastIndexOf("<!-- {");
    const text = /^\s*[-*+]\s(.*)/s.exec(line.slice(0, Math.max(at, 0)))?.[1]?.trim();
    const end = line.indexOf("-->", at);
    const data = text && tag.safeParse(parseJson(line.slice(at + 5, end))).data;
    // Keep any words that a person has typed after the comment.
    return data ? { ...data, text: `${text} ${line.slice(end + 3).trim()}`.trim() } : undefined;
  }

  function lineOf({ text, ...data }: Tagged<Tag>): string {
    return `- ${oneLine(text)} <!-- ${JSON.stringify(data).replace(/[<>]/g, escaped)} -->`;
  }

  /** Each line, with its entry if it has one. A line that repeats an id is treated as a person's. */
  function parse(text: string, file: string) {
    parseDefinition(text, file, frontMatter, { warn() {} });
    const ids = new Set<string>();
    const lines = text.trimEnd().split("\n");
    return lines.map((line) => {
      const entry = entryIn(withPlainSpaces(line));
      if (!entry || ids.has(entry.id)) return { line };
      ids.add(entry.id);
      return { line, entry };
    });
  }

  return {
    read: (text: string, file: string) => parse(text, file).flatMap(({ entry }) => entry ?? []),

    /** The same text, with these entries in place of those it had. */
    write(text: string, file: string, entries: Tagged<Tag>[]): string {
      if (!text.trim() && entries.length === 0) return text;
      const unwritten = new Map(entries.map((entry) => [entry.id, entry]));
      const opening = `---\nversion: ${VERSION}\n---\n\n# ${heading}`;
      const lines = parse(text.trim() ? text : opening, file).flatMap(({ line, entry }) => {
        if (!entry) return [line];
        const kept = unwritten.get(entry.id);
        unwritten.delete(entry.id);
        return kept ? [lineOf(kept)] : [];
      });
      const gap = unwritten.size > 0 && lines.at(-1)?.startsWith("#") ? [""] : [];
      return `${[...lines, ...gap, ...[...unwritten.values()].map(lineOf)].join("\n")}\n`;
    },
  };
}

function escaped(bracket: string): string {
  return bracket === "<" ? "\\u003c" : "\\u003e";
}
