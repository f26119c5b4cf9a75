// The process that convert.ts starts. It sends a page's plain text, and then its Markdown.
import { guardedInput, sendAnswer } from "../../lib/guarded-process.ts";
import { excerpt } from "../../lib/text.ts";
import { plainText } from "./html.ts";

const MOST_ELEMENTS = 50_000;
const PLAIN = "[This page is too complex to convert, so this is its plain text.]";

function send(...parts: string[]): Promise<unknown> {
  return sendAnswer(parts.filter(Boolean).join("\n\n"));
}

const { html, url } = await guardedInput<{ html: string; url: string }>();
const { title, text, elements } = plainText(html);
const heading = title.trim() && `# ${excerpt(title, 300)}`;

await send(heading, PLAIN, text);
if (elements <= MOST_ELEMENTS) {
  const { mainContent } = await import("./markdown.ts");
  const markdown = mainContent(html, url);
  if (markdown !== undefined) {
    const body = markdown || text || "[The page has no text. It may need JavaScript to show any.]";
    await send(`${body}\n`.startsWith(`${heading}\n`) ? "" : heading, body);
  }
}
