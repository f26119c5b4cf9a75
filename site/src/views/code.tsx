// Code as the pages and the replay show it.

import type { Line } from "../content/highlight.ts";

function Spans({ line }: { line: Line }) {
  return line.map(([text, kind]) => (kind ? <span class={`t-${kind}`}>{text}</span> : text));
}

export function CodeBlock({ lines }: { lines: Line[] }) {
  return (
    <pre tabIndex={0}>
      <code>{lines.map((line) => [<Spans line={line} />, "\n"])}</code>
    </pre>
  );
}

interface NumberedProps {
  number: number;
  spans: Line;
  class?: string;
  id?: string;
}

/** The stylesheet draws the number, so that copying the code leaves it out. */
export function Numbered({ number, spans, class: kind = "", id }: NumberedProps) {
  return (
    <div class={`line ${kind}`} data-line={number} id={id}>
      <code>
        <Spans line={spans} />
      </code>
    </div>
  );
}

/** browser/diagrams.ts puts the drawing in place of the source. */
export function Diagram({ source }: { source: string }) {
  return (
    <figure class="diagram" tabIndex={0}>
      <pre>{source}</pre>
    </figure>
  );
}
