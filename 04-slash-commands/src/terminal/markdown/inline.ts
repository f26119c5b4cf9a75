// Styles the Markdown within one line: emphasis, code and links.
import { Lexer, type MarkedToken, type Token } from "marked";
import type { Palette } from "../palette.ts";

/** Parsing takes more than linear time on some text, so a longer line is shown as it is. */
const LONGEST_STYLED = 2000;

export function inline(text: string, paint: Palette): string {
  // With no styles to take their place, the marks are all that shows the emphasis.
  const colourless = paint.strong("x") === "x";
  if (colourless || text.length > LONGEST_STYLED) return text;
  return styled(Lexer.lexInline(text), paint);
}

function styled(tokens: Token[], paint: Palette): string {
  return tokens.map((token) => styledToken(token as MarkedToken, paint)).join("");
}

function styledToken(token: MarkedToken, paint: Palette): string {
  // Underscores are left alone: from an agent, __init__ is more often a name than a stress.
  if (token.raw.startsWith("_")) return token.raw;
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
