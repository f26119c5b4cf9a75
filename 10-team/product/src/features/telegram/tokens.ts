// Parses one message's Markdown. HTML, and input too costly for marked to parse, is left as text.
import { Lexer, type Token, Tokenizer } from "marked";

/** marked recurses once for each level, and can overflow the stack. */
const TOO_DEEP = /^(?:[ \t]*(?:>|(?:[-+*]|\d+[.)])[ \t])){10}/;
/** marked pads every row to the width of the first, so a short text can make a huge table. */
const MAX_CELLS = 8192;
/** Each mark that may open emphasis costs a search to the end of its paragraph. */
const MAX_EMPHASES = 200;

export function tokensOf(markdown: string): Token[] {
  return new Lexer({ gfm: true, tokenizer: new LimitedTokenizer() }).lex(markdown);
}

class LimitedTokenizer extends Tokenizer {
  #emphases = 0;

  override html = () => undefined;
  override tag = () => undefined;
  override def = () => undefined;

  override blockquote(source: string) {
    return TOO_DEEP.test(source) ? undefined : super.blockquote(source);
  }

  override list(source: string) {
    return TOO_DEEP.test(source) ? undefined : super.list(source);
  }

  override table(source: string) {
    const columns = source.split("\n", 1).join().split("|").length;
    const tooMany = columns > 2 && columns * source.split("\n").length > MAX_CELLS;
    return tooMany ? undefined : super.table(source);
  }

  override emStrong(source: string, masked: string, before?: string) {
    if (!/^[*_]/.test(source) || ++this.#emphases > MAX_EMPHASES) return undefined;
    return super.emStrong(source, masked, before);
  }
}
