// Turns Markdown into HTML, with GitHub's anchors. The only HTML let through is a folded question,
// so text such as <name> stays text.

import Slugger from "github-slugger";
import { Marked, Renderer, type Token, Tokenizer } from "marked";
import { render } from "preact-render-to-string";
import { CodeBlock, Diagram } from "../views/code.tsx";
import { highlight } from "./highlight.ts";

/** A heading and the words under it. */
export interface Section {
  id: string;
  depth: number;
  heading: string;
  text: string;
}

export interface Prose {
  title: string;
  /** The first paragraph, as HTML and as plain text. */
  lead: { html: string; text: string };
  /** All that follows the first paragraph. */
  html: string;
  sections: Section[];
  hasDiagram: boolean;
}

const FOLD = /^ *<\/?(details|summary)>/;
const TAG_OR_SIGN = /<\/?(?:details|summary|code|em|strong|kbd)>|[<>"]/g;

const lexer = new Marked({
  tokenizer: {
    tag: () => undefined,
    html(source) {
      return FOLD.test(source) ? Tokenizer.prototype.html.call(this, source) : undefined;
    },
  },
});

export function tokensOf(markdown: string): Token[] {
  return lexer.lexer(markdown);
}

/** The words that a reader sees. */
export function textOf(token: Token): string {
  if (token.type === "list") return token.items.map(textOf).join(" ");
  if (token.type === "table") {
    const cells: { tokens: Token[] }[] = [token.header, ...token.rows].flat();
    return cells.map((cell) => cell.tokens.map(textOf).join("")).join(" · ");
  }
  if (token.type === "html") return token.text.replace(TAG_OR_SIGN, "");
  if (token.type === "code" && token.lang === "mermaid") return "";
  if ("tokens" in token && token.tokens) return token.tokens.map(textOf).join("");
  return "text" in token ? token.text : " ";
}

/** `resolve` gives the address on the site for a link as the Markdown has it. */
export function renderProse(tokens: Token[], resolve: (href: string) => string): Prose {
  const slugger = new Slugger();
  const sections: Section[] = [];
  const marked = new Marked({
    renderer: {
      heading(token) {
        const id = slugger.slug(textOf(token));
        sections.push({ id, depth: token.depth, heading: textOf(token), text: "" });
        const words = this.parser.parseInline(token.tokens);
        const anchor = `<a class="anchor" href="#${id}" aria-label="Link to this section"></a>`;
        return `<h${token.depth} id="${id}">${words}${anchor}</h${token.depth}>`;
      },
      code({ text, lang = "" }) {
        if (lang === "mermaid") return render(<Diagram source={text} />);
        return render(<CodeBlock lines={highlight(text, lang)} />);
      },
      // A browser would break a flag such as --yes after its dashes.
      codespan: ({ text }) =>
        render(<code class={text.length <= 20 ? "short" : undefined}>{text}</code>),
      table(token) {
        // A screen reader expects words in every heading cell.
        const table = Renderer.prototype.table
          .call(this, token)
          .replaceAll("<th></th>", "<td></td>");
        return `<div class="table" tabindex="0">${table}</div>`;
      },
      html: ({ text }) =>
        text.replace(TAG_OR_SIGN, (found) => (found[1] ? found : `&#${found.charCodeAt(0)};`)),
    },
  });
  marked.walkTokens(tokens, (token) => {
    if (token.type === "link" || token.type === "image") token.href = resolve(token.href);
  });

  const blocks = tokens
    .filter((token) => token.type !== "space")
    .map((token) => {
      const html = marked.parser([token]);
      const text = textOf(token).replace(/\s+/g, " ");
      const section = sections.at(-1);
      if (section && token.type !== "heading") section.text += `${text} `;
      return { type: token.type, html, text };
    });
  const title = blocks.shift()?.text ?? "";
  const lead = blocks[0]?.type === "paragraph" ? blocks.shift() : undefined;
  return {
    title,
    lead: lead ?? { html: "", text: "" },
    html: blocks.map((block) => block.html).join("\n"),
    sections,
    hasDiagram: tokens.some((token) => token.type === "code" && token.lang === "mermaid"),
  };
}
