// Lays a conversation out for reading. Whatever was said stays text: none of it becomes HTML.
import { textOf } from "../../../../src/core/messages.ts";
import type { Session } from "../../../../src/core/session.ts";
import { nameIn } from "../../core/session-tree.ts";
import { localTime, printable } from "../../lib/text.ts";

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

export function asHtml(session: Session): string {
  const body = partsOf(session).map(({ kind, heading, text }) => {
    const [head, content] = [escaped(heading), escaped(text)];
    if (kind === "tool")
      return `<details><summary>${head}</summary><pre>${content}</pre></details>`;
    if (kind === "image") return `<h2>${head}</h2><img alt="An attached image" src="${content}">`;
    return `<h2>${head}</h2><div class="${kind}">${content}</div>`;
  });
  const title = escaped(titleOf(session));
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

export function asMarkdown(session: Session): string {
  const body = partsOf(session).map(({ kind, heading, text }) => {
    if (kind === "image") return `## ${inert(heading)}\n\n(an image)`;
    if (kind === "tool") return `**${inert(heading)}**\n\n${fenced(text)}`;
    // A reply is Markdown already. Fenced, one that holds HTML or a stray fence cannot spill over.
    const plain =
      !/<[a-z!/?]|!\[/i.test(text) && (text.match(/^ *(```|~~~)/gm)?.length ?? 0) % 2 === 0;
    return `## ${inert(heading)}\n\n${plain ? text : fenced(text)}`;
  });
  return printable(`# ${inert(titleOf(session))}\n\n${body.join("\n\n")}\n`);
}

function titleOf({ agent, log }: Session): string {
  return nameIn(log.entries) ?? `${agent.name}, ${localTime(log.header.timestamp)}`;
}

function partsOf({ messages, agent }: Session): Part[] {
  return messages.flatMap(({ role, content }) =>
    content.flatMap((block): Part[] => {
      const heading = role === "user" ? "You" : agent.name;
      switch (block.type) {
        case "text":
          return [{ kind: role, heading, text: block.text }];
        case "image": {
          if (block.source.type !== "base64") return [];
          const { media_type, data } = block.source;
          return [{ kind: "image", heading, text: `data:${media_type};base64,${data}` }];
        }
        case "tool_use":
          return [
            {
              kind: "tool",
              heading: `Call: ${block.name}`,
              text: JSON.stringify(block.input, null, 2),
            },
          ];
        case "tool_result":
          return [
            {
              kind: "tool",
              heading: block.is_error ? "Error" : "Result",
              text: textOf(block) || "(an image)",
            },
          ];
        default:
          return [];
      }
    }),
  );
}

function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function inert(line: string): string {
  return line.replace(/[\\<[*`]/g, "\\$&");
}

/** The fence is longer than any run of backticks inside it. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}
