// Removes the Markdown that WeChat does not render.
import { withoutImages } from "../../lib/markdown-images.ts";

const CODE = /^ *(`{3,}|~{3,})(?![`~]).*\n[\s\S]*?^ *\1|`[^`\n]+`/;
const SMALL_HEADING = /^#{5,6} +(?=\S)/;
const ITALICS = /(?<![*\w\\])\*(?![\s*])([^*`\n]+)(?<!\s)\*(?!\*)/;
const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

export function wechatText(markdown: string): string {
  const any = [CODE, SMALL_HEADING, ITALICS].map(({ source }) => source).join("|");
  const text = markdown.replace(new RegExp(any, "gm"), (found, _fence, italic?: string) => {
    if (italic) return CJK.test(italic) ? italic : found;
    return found.startsWith("#") ? "" : found;
  });
  return withoutImages(text);
}
