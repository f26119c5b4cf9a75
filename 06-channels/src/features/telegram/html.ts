export function telegramHtml(markdown: string): string {
  return markdown.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export function splitForTelegram(markdown: string): string[] {
  return splitMarkdown(markdown, 4096);
}

import { splitMarkdown } from "../../lib/split-markdown.ts";

export function unpinging(text: string): string {
  return text;
}
