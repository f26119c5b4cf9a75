// Disables images in Markdown, for platforms that would load them automatically.

const CODE = /^ *(`{3,}|~{3,})(?![`~]).*\n[\s\S]*?^ *\1|`[^`\n]+`/;
const CODE_OR_MARK = new RegExp(`${CODE.source}|(?<!!)!+(?=\\[)`, "gm");
const LOADING_TAG = /<(?=(?:audio|embed|iframe|image|img|link|object|source|video)[\s/])/gi;
/** Skips text such as `vec![1]`, which is an image only if the message defines that label. */
const MAY_BE_IMAGE = /!\[(?![^[\]\\`<]{0,200}\](?![([]))/g;

/**
 * Turns each image into a link. Parsers disagree on what is code, so images and HTML tags inside
 * code are also disabled, with a zero-width space.
 */
export function withoutImages(markdown: string): string {
  const text = markdown.replace(LOADING_TAG, "<\u200b");
  const hasDefinitions = text.includes("]:");
  if (!hasDefinitions && !text.includes("](")) return text;
  return text
    .replace(CODE_OR_MARK, (found) => (found.startsWith("!") ? "" : found))
    .replace(hasDefinitions ? /!\[/g : MAY_BE_IMAGE, "!\u200b[");
}
