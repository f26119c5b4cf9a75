// The process that convert.ts starts. It sends a page's plain text, and then its Markdown.
import { once } from "node:events";
import { excerpt } from "../../lib/text.ts";
import { plainText } from "./html.ts";

const MOST_ELEMENTS = 50_000;
const PLAIN = "[This page is too complex to convert, so this is its plain text.]";

function send(...parts: string[]): Promise<unknown> {
  return new Promise((sent) => process.send?.(parts.filter(Boolean).join("\n\n"), sent));
}

const [{ html, url }] = (await once(process, "message")) as [{ html: string; url: string }];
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
