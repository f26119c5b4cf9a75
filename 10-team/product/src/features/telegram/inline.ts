// Converts inline Markdown to Telegram's HTML: emphasis, code, links and @names.
import type { MarkedToken, Token, Tokens } from "marked";

const STYLES = { strong: "b", em: "i", del: "s" } as const;
const ADDRESS_OR_AT = /\bhttps?:\/\/(?:[a-z\d-]+\.)+[a-z]{2,}\/[\w./@%?=&#~+-]*|(?<!\w)@(?=\w|$)/g;

/** An enclosing tag. */
type Tag = "b" | "i" | "s" | "a" | "pre";

/** Telegram notifies any @name outside code. An invisible word joiner after the @ prevents that. */
export function withoutMentions(text: string): string {
  return text.replace(ADDRESS_OR_AT, (found) => (found === "@" ? "@\u2060" : found));
}

export function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** The visible text of HTML that this folder produced. */
export function shownText(html: string): string {
  const text = html.replace(/<[^>]*>/g, "");
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

export function inlineHtml(tokens: Token[], inside: Tag[] = []): string {
  const parts = tokens.map((token, at) => {
    const neighbours = (tokens[at - 1]?.raw.at(-1) ?? "") + (tokens[at + 1]?.raw[0] ?? "");
    // Markdown finds emphasis in `2*3*4`, `__init__` and `~5~`. Those marks must stay visible.
    const misread =
      (token.type === "em" && /[a-z\d]/i.test(neighbours)) ||
      (token.type in STYLES && /^(__\w+$|~[^~])/.test(token.raw));
    return misread ? styled(token.raw, inside) : tokenHtml(token as MarkedToken, inside);
  });
  return parts.join("").replace(/<\/([bis])><\1>/g, "");
}

function tokenHtml(token: MarkedToken, inside: Tag[]): string {
  switch (token.type) {
    case "strong":
    case "em":
    case "del":
      return inlineHtml(token.tokens, [...inside, STYLES[token.type]]);
    case "codespan":
      if (inside.includes("a")) return styled(token.text, inside);
      return `<code>${escaped(token.text)}</code>`;
    case "link":
    case "image":
      return link(token, inside);
    case "checkbox":
      return "";
    case "br":
      return "\n";
    case "escape":
      return styled(token.text, inside);
    default:
      return styled(token.raw, inside);
  }
}

/** Telegram refuses code inside a style, so styles wrap each run of text, and never another tag. */
function styled(text: string, inside: Tag[]): string {
  let html = escaped(inside.includes("pre") ? text : withoutMentions(text));
  for (const tag of ["s", "i", "b"] as const) {
    if (inside.includes(tag)) html = `<${tag}>${html}</${tag}>`;
  }
  return html;
}

function link({ raw, href, tokens }: Tokens.Link | Tokens.Image, inside: Tag[]): string {
  // Telegram links a bare URL by itself.
  if (!/^!?\[/.test(raw)) return styled(raw.replace(/^<|>$/g, ""), inside);
  const label = inlineHtml(tokens, [...inside, "a"]);
  if (label.trim() === "") return styled(href, inside);
  // Other schemes are not linked, since a tg:// link can mention someone.
  const allowed = /^(https?:\/\/|mailto:)\S+$/i.test(href);
  if (!allowed || inside.includes("a") || inside.includes("pre")) {
    return label + styled(` (${href})`, inside);
  }
  return `<a href="${escaped(href).replaceAll('"', "&quot;")}">${label}</a>`;
}
