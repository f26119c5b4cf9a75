// Searches a folder of notes.
import { globSync } from "node:fs";
import { join } from "node:path";
import { readOrWarn } from "../../../lib/text-file.ts";
import { passagesOf } from "./passages.ts";

export interface Hit {
  text: string;
  path: string;
  line: number;
  score: number;
  date?: string;
}

export interface IndexOptions {
  folder: string;
  file: string;
  skip?: readonly string[];
  now(): Date;
  warn(text: string): void;
  maxBytes?: number;
}

export type Index = ReturnType<typeof openIndex>;

export function openIndex(options: IndexOptions) {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return {
    async search(query: string, k: number): Promise<Hit[]> {
      const words = new Set(wordsOf(query));
      return globSync("**/*.md", { cwd: options.folder })
        .filter((path) => !options.skip?.includes(path.split("/")[0] ?? ""))
        .flatMap((path) =>
          passagesOf(readOrWarn(join(options.folder, path), options)).map(({ text, line }) => {
            const score = wordsOf(text).filter((word) => words.has(word)).length;
            return { text, path, line, score };
          }),
        )
        .filter((hit) => hit.score > 0)
        .sort((a, b) => b.score - a.score)
        .slice(0, k);
    },
    changed(_path: string): void {},
    close(): void {},
  };
}
