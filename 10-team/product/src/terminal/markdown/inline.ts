// Styles the Markdown within one line: emphasis, code and links.
import { Lexer, type MarkedToken, type Token } from "marked";
import type { Palette } from "../palette.ts";

/** Parsing takes more than linear time on some text, so a longer line is shown as it is. */
const LONGEST_STYLED = 2000;

export function inline(text: string, paint: Palette): string {
  // Without colour, the Markdown marks are the only sign of emphasis, so they stay.
  const colourless = paint.strong("x") === "x";
  if (colourless || text.length > LONGEST_STYLED) return text;
  return styled(Lexer.lexInline(text), paint);
}

function styled(tokens: Token[], paint: Palette): string {
  const parts = tokens.map((token, at) => {
    const isMarked = token.type === "strong" || token.type === "em";
    const neighbours = (tokens[at - 1]?.raw.at(-1) ?? "") + (tokens[at + 1]?.raw[0] ?? "");
    return isMarked && !isEmphasis(token.raw, neighbours)
      ? token.raw
      : styledToken(token as MarkedToken, paint);
  });
  return parts.join("");
}

/** Markdown finds emphasis in `2*3*4`, `*.log*` and `__init__`. To hide those marks would mislead. */
function isEmphasis(raw: string, neighbours: string): boolean {
  return /^\*+[\p{L}\p{N}\p{Emoji_Presentation}`"“「[$]/u.test(raw) && !/[\w*]/.test(neighbours);
}

function styledToken(token: MarkedToken, paint: Palette): string {
  switch (token.type) {
    case "strong":
      return paint.strong(styled(token.tokens, paint));
    case "em":
      return paint.emphasis(styled(token.tokens, paint));
    case "codespan":
      return paint.code(token.text);
    case "link":
      if (!token.raw.startsWith("[")) return paint.link(token.raw);
      // The address is always shown, so that a link cannot claim to lead somewhere else.
      return `${styled(token.tokens, paint)} (${paint.link(token.href)})`;
    default:
      return token.raw;
  }
}
