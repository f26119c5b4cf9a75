// One of the replay's boxes.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface PanelProps {
  name: string;
  title: string;
  /** Goes beside the title. */
  controls?: ComponentChildren;
  /** Stays in sight above the part that scrolls. */
  summary?: ComponentChildren;
  /** A selector for what to scroll to. */
  show?: string;
  /** How many pixels stay in sight above it. */
  above?: number;
  children: ComponentChildren;
}

export function Panel({ name, title, controls, summary, show, above = 4, children }: PanelProps) {
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const target = show ? body.current?.querySelector<HTMLElement>(show) : undefined;
    body.current?.scrollTo({ top: (target?.offsetTop ?? 0) - above });
  });
  return (
    <section class={`panel ${name}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {controls}
      </header>
      {summary}
      <div class="body" ref={body} tabIndex={0}>
        {children}
      </div>
    </section>
  );
}

interface ChoiceProps {
  options: string[];
  chosen: string;
  choose(option: string): void;
}

export function Choice({ options, chosen, choose }: ChoiceProps) {
  return (
    <div class="choice">
      {options.map((option) => (
        <button type="button" aria-pressed={option === chosen} onClick={() => choose(option)}>
          {option}
        </button>
      ))}
    </div>
  );
}
