// Renders a session as HTML or Markdown for /export. Message text is always escaped or fenced.

import { textOf } from "../../../../src/core/messages.ts";
import type { ReplyBlock, UserBlock } from "../../../../src/core/model.ts";
import { fenced, printable } from "../../lib/text.ts";

type Block = UserBlock | ReplyBlock;

export interface Transcript {
  title: string;
  messages: { role: "user" | "assistant"; speaker: string; content: Block[] }[];
}

interface Part {
  kind: "user" | "assistant" | "tool" | "image";
  heading: string;
  text: string;
}

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: 0.85rem; margin: 1.5rem 0 0.25rem; opacity: 0.7 }
div, pre { white-space: pre-wrap; overflow-wrap: anywhere }
.user { background: #8882; border-radius: 0.5rem; padding: 0.5rem 0.75rem }
details { font-size: 0.85rem; margin: 0.5rem 0; opacity: 0.8 }
img { max-width: 100% }`;

export function asHtml(transcript: Transcript): string {
  const body = partsOf(transcript).map(({ kind, heading, text }) => {
    const [head, content] = [escapedHtml(heading), escapedHtml(text)];
    if (kind === "tool")
      return `<details><summary>${head}</summary><pre>${content}</pre></details>`;
    if (kind === "image") return `<h2>${head}</h2><img alt="An attached image" src="${content}">`;
    return `<h2>${head}</h2><div class="${kind}">${content}</div>`;
  });
  const title = escapedHtml(transcript.title);
  return `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
${body.join("\n")}
`;
}

export function asMarkdown(transcript: Transcript): string {
  const body = partsOf(transcript).map(({ kind, heading, text }) => {
    if (kind === "image") return `## ${escapedMarkdown(heading)}\n\n(an image)`;
    if (kind === "tool") return `**${escapedMarkdown(heading)}**\n\n${fenced(text.trimEnd())}`;
    // A reply is Markdown already. One that holds HTML or an unclosed fence is fenced instead.
    const plain =
      !/<[a-z!/?]|!\[/i.test(text) && (text.match(/^ *(```|~~~)/gm)?.length ?? 0) % 2 === 0;
    return `## ${escapedMarkdown(heading)}\n\n${plain ? text : fenced(text.trimEnd())}`;
  });
  return printable(`# ${escapedMarkdown(transcript.title)}\n\n${body.join("\n\n")}\n`);
}

function partsOf({ messages }: Transcript): Part[] {
  return messages.flatMap(({ role, speaker, content }) =>
    content.flatMap((block) => partOf(block, role, speaker) ?? []),
  );
}

function partOf(block: Block, role: Part["kind"], speaker: string): Part | undefined {
  if (block.type === "text") return { kind: role, heading: speaker, text: block.text };
  if (block.type === "image" && block.source.type === "base64") {
    const { media_type, data } = block.source;
    return { kind: "image", heading: speaker, text: `data:${media_type};base64,${data}` };
  }
  if (block.type === "tool_use") {
    const text = JSON.stringify(block.input, null, 2);
    return { kind: "tool", heading: `Call: ${block.name}`, text };
  }
  if (block.type !== "tool_result") return undefined;
  const heading = block.is_error ? "Error" : "Result";
  return { kind: "tool", heading, text: textOf(block) || "(an image)" };
}

function escapedHtml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function escapedMarkdown(line: string): string {
  return line.replace(/[\\<[*`]/g, "\\$&");
}
