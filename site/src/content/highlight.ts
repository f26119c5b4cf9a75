// Splits code into lines of coloured spans.

import { extname } from "node:path";
import type { RootContent } from "hast";
import { common, createLowlight } from "lowlight";

/** Some text, and its kind in highlight.js's words, such as "keyword". */
export type Span = [text: string, kind?: string];
export type Line = Span[];

const lowlight = createLowlight(common);

export function highlight(code: string, language: string): Line[] {
  const text = code.replace(/\n$/, "");
  const known = lowlight.registered(language) ? language : "plaintext";
  let line: Line = [];
  const lines = [line];

  function visit(node: RootContent, kind?: string): void {
    if (node.type === "element") {
      const own = /hljs-([\w-]+)/.exec(String(node.properties.className))?.[1];
      for (const child of node.children) visit(child, own ?? kind);
    } else if (node.type === "text") {
      node.value.split("\n").forEach((part, index) => {
        if (index > 0) {
          line = [];
          lines.push(line);
        }
        if (part) line.push(kind ? [part, kind] : [part]);
      });
    }
  }

  for (const node of lowlight.highlight(known, text).children) visit(node);
  return lines;
}

/** By text, since most files are the same in several steps. */
const highlighted = new Map<string, Line[]>();

export function highlightFile(path: string, text: string): Line[] {
  const lines = highlighted.get(text) ?? highlight(text, extname(path).slice(1));
  highlighted.set(text, lines);
  return lines;
}
