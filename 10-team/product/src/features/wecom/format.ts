// WeCom renders Markdown itself. This splits a reply to fit, and disables mentions and images.
import { withoutImages } from "../../lib/markdown-images.ts";
import { splitMarkdown } from "../../lib/split-markdown.ts";

const MAX_BYTES = 20_480;

export function splitForWecom(markdown: string): string[] {
  return splitMarkdown(markdown, MAX_BYTES, (part) => Buffer.byteLength(wecomMarkdown(part)));
}

export function wecomMarkdown(markdown: string): string {
  // `<@id>` is a mention, unless a zero-width space breaks it up.
  return withoutImages(markdown.replaceAll("<@", "<\u200b@"));
}
