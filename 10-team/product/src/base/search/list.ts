// Implements `glob` and `ls`, which list one path to a line.
import { type SearchContext, Walk } from "./walk.ts";

export function findFiles(input: { pattern: string; path?: string }, context: SearchContext) {
  const walk = new Walk(input.path ?? ".", context);
  async function* paths() {
    for await (const path of walk.files(input.pattern)) yield walk.shown(path);
  }
  // Folders such as app/[id] are common, and their names read as a set of characters.
  const hint = /(^|\/)\[/.test(input.pattern) ? " To match a [ itself, write \\[." : "";
  return walk.report.of(paths(), {
    nothing: `No matches.${hint}`,
    narrow: "Narrow the pattern, or give a subfolder as path.",
  });
}

export function listFolder(input: { path?: string }, context: SearchContext) {
  const walk = new Walk(input.path ?? ".", context);
  async function* paths() {
    for await (const { path, kind } of walk.children()) {
      if (kind.isDirectory()) yield `${walk.shown(path)}/`;
      else if (kind.isFile()) yield walk.shown(path);
      else walk.note("Skipped, not an ordinary file", path);
    }
  }
  return walk.report.of(paths(), {
    nothing: "(nothing to list)",
    narrow: "Narrow it with glob and a pattern such as ./a*.",
    countIgnored: true,
  });
}
