// Implements `grep`: reads each text file in turn, and yields a line of output for each match.

import { closeSync, constants, openSync, readSync } from "node:fs";
import { isBinary } from "../../lib/plain-file.ts";
import { isLink, realPath } from "../../lib/real-path.ts";
import { count } from "../../lib/text.ts";
import { decodeStream } from "../../lib/text-file.ts";
import { Regex } from "./regex.ts";
import { matchingLines } from "./scan.ts";
import { type SearchContext, Walk } from "./walk.ts";

interface Query {
  pattern: string;
  path?: string;
  include?: string;
}

export function findLines(
  { pattern, path = ".", include }: Query,
  context: SearchContext,
  holdsCredentials: (path: string) => boolean,
) {
  const regex = new Regex(pattern);
  const walk = new Walk(path, context);
  // A search that starts at a credentials path has already had consent.
  const isAllowed = holdsCredentials(context.reach.resolve(context, path, "read"));
  const isCredentials = (file: string) =>
    holdsCredentials(file) || (isLink(file) && holdsCredentials(realPath(file)));
  const buffer = Buffer.alloc(64 * 1024);

  async function* bytesOf(file: string): AsyncGenerator<Buffer> {
    // O_NONBLOCK, so that this does not hang if a pipe has replaced the file since it was listed.
    const handle = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const next = () => buffer.subarray(0, readSync(handle, buffer));
    try {
      let bytes = next();
      if (isBinary(bytes)) return walk.note("Skipped, binary", file);
      for (; bytes.length > 0; bytes = next()) yield bytes;
    } finally {
      closeSync(handle);
    }
  }

  async function* lines() {
    for await (const file of walk.files(include || "*")) {
      if (!isAllowed && isCredentials(file)) {
        walk.note("Skipped, may hold credentials, and searched only as path", file);
        continue;
      }
      function onPossibleMiss(overlap: number): void {
        const length = count(overlap, "character");
        walk.note(`A match of over ${length} in a huge line may be missed`, file);
      }
      const scan = { regex, pace: walk.pace, onPossibleMiss };
      try {
        for await (const { number, text } of matchingLines(decodeStream(bytesOf(file)), scan)) {
          yield `${walk.shown(file)}:${number}: ${text}`;
        }
      } catch (error) {
        walk.noteUnreadable(error, file);
      }
    }
  }

  const hint = /\p{L}['’]\p{L}/u.test(pattern) ? " To match either apostrophe, write ['’]." : "";
  return walk.report.of(lines(), {
    nothing: `No matches.${hint}`,
    narrow: "Narrow the pattern, or give path or include.",
  });
}
