// Reads HTML tag by tag. No tree is built, so the time taken depends on its length alone.
import { Tokenizer } from "htmlparser2";

interface Visitor {
  open(tag: string, attributes: Map<string, string>): void;
  text(text: string): void;
  close(tag: string): void;
}

const UNSEEN = /^(script|style|template|title)$/;
const BLOCK = /^(p|div|br|li|d[dt]|tr|h[1-6]|pre|blockquote|section|article|header|footer|nav)$/;

export function walk(html: string, visitor: Visitor): void {
  let tag = "";
  let attributes = new Map<string, string>();
  let name = "";
  let value = "";
  const nameAt = (start: number, end: number) => html.slice(start, end).toLowerCase();
  const ignore = () => {};
  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname(start, end) {
        tag = nameAt(start, end);
        attributes = new Map();
      },
      onattribname(start, end) {
        name = nameAt(start, end);
        value = "";
      },
      onattribdata(start, end) {
        value += html.slice(start, end);
      },
      onattribentity(code) {
        value += String.fromCodePoint(code);
      },
      onattribend: () => attributes.set(name, value),
      onopentagend: () => visitor.open(tag, attributes),
      onselfclosingtag() {
        visitor.open(tag, attributes);
        visitor.close(tag);
      },
      onclosetag: (start, end) => visitor.close(nameAt(start, end)),
      ontext: (start, end) => visitor.text(html.slice(start, end)),
      ontextentity: (code) => visitor.text(String.fromCodePoint(code)),
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
}

export function plainText(html: string) {
  const pieces: string[] = [];
  let title = "";
  let titles = 0;
  let elements = 0;
  let unseen: string | undefined;
  walk(html, {
    open(tag) {
      elements++;
      if (tag === "title") titles++;
      if (UNSEEN.test(tag)) unseen ??= tag;
      if (BLOCK.test(tag)) pieces.push("\n");
      if (tag === "td" || tag === "th") pieces.push(" ");
    },
    text(text) {
      if (!unseen) pieces.push(text);
      // Any later <title> belongs to an SVG image.
      if (unseen === "title" && titles === 1) title += text;
    },
    close(tag) {
      if (tag === unseen) unseen = undefined;
      if (BLOCK.test(tag)) pieces.push("\n");
    },
  });
  const text = pieces.join("").replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "));
  return { title, text: text.trim(), elements };
}
