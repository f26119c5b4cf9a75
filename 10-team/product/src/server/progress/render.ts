// The text of a live message: a line for the step, and then the reply so far.

import { splitMarkdown } from "../../lib/split-markdown.ts";
import type { View } from "./view.ts";

/** The step comes first, where half-written Markdown cannot swallow it. */
export function render({ step, text, elapsedMs }: View & { elapsedMs: number }, maxLength: number) {
  const parts = splitMarkdown(text, maxLength);
  const paragraphs = [`⏳ ${step}${timeOf(elapsedMs)}`, parts.length > 1 && "…", parts.at(-1)];
  return paragraphs.filter(Boolean).join("\n\n");
}

/** Rounded down, since each change costs an edit. */
function timeOf(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 10_000) * 10;
  if (seconds >= 60) return ` · ${Math.floor(seconds / 60)} min`;
  return seconds > 0 ? ` · ${seconds} s` : "";
}
