// Draws Markdown. Only marked's lexer is used: HTML stays text, and an image becomes a link.
import { lexer, type MarkedToken, type Token } from "marked";
import { type ComponentChildren, Fragment, h } from "preact";
import { useMemo } from "preact/hooks";
import { OutsideLink, Table } from "./parts.ts";

/** On some texts, the lexer's time grows much faster than their length. */
const LONGEST = 30_000;
const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: "\u00a0",
};
/** Deeper nesting is shown as it was written, since drawing it could overflow the stack. */
const DEEPEST = 40;

export function Markdown({ text }: { text: string }) {
  return useMemo(() => h(Fragment, null, nodesIn(text)), [text]);
}

function nodesIn(text: string): ComponentChildren {
  if (text.length > LONGEST) return verbatim(text);
  try {
    return nodesOf(lexer(text, { gfm: true, breaks: true }), 0);
  } catch {
    // It is nested deeper than the stack is.
    return verbatim(text);
  }
}

const verbatim = (text: string) => h("p", { class: "verbatim" }, text);

/** With no extension installed, the lexer makes only its own kinds of token. */
function nodesOf(tokens: Token[], depth: number): ComponentChildren[] {
  return tokens.map((token) => (depth > DEEPEST ? token.raw : nodeOf(token as MarkedToken, depth)));
}

function nodeOf(token: MarkedToken, depth: number): ComponentChildren {
  const inner = (tokens: Token[]) => nodesOf(tokens, depth + 1);
  const cells = (row: { tokens: Token[] }[]) => row.map(({ tokens }) => inner(tokens));
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "text":
      return token.tokens ? inner(token.tokens) : decoded(token.text);
    case "escape":
      return token.text;
    case "paragraph":
      return h("p", null, inner(token.tokens));
    case "heading":
      return h(`h${Math.min(token.depth + 1, 6)}`, null, inner(token.tokens));
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(token.type, null, inner(token.tokens));
    case "br":
    case "hr":
      return h(token.type, null);
    case "code":
      return h("pre", null, h("code", null, token.text));
    case "codespan":
      return h("code", null, token.text);
    case "list":
      return token.ordered
        ? h("ol", { start: Number(token.start) }, inner(token.items))
        : h("ul", null, inner(token.items));
    case "list_item":
      return h("li", null, inner(token.tokens));
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return h(Table, {
        label: "Table",
        headings: cells(token.header),
        rows: token.rows.map(cells),
      });
    case "link":
      return h(OutsideLink, { href: decoded(token.href) }, inner(token.tokens));
    case "image":
      return h(OutsideLink, { href: decoded(token.href) }, `Image: ${token.text || token.href}`);
    case "html":
      return token.block ? verbatim(token.raw.trim()) : token.raw;
  }
}

function decoded(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|apos|nbsp);/g, (entity, name) => ENTITIES[name] ?? entity);
}
