// What every page has: the head, the top bar and the search box.

import type { ComponentChildren } from "preact";
import type { Prose } from "../content/markdown.tsx";
import type { Site } from "../content/site.ts";
import { HOME, MANUAL } from "../content/urls.ts";
import { Icon } from "./icon.tsx";

interface LayoutProps {
  site: Site;
  title: string;
  description?: string;
  /** Names in assets/, beyond the scripts of every page. */
  scripts?: string[];
  children: ComponentChildren;
}

export function Layout({ site, title, description, scripts = [], children }: LayoutProps) {
  const name = site.home.title;
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title === name ? name : `${title} · ${name}`}</title>
        {description && <meta name="description" content={description} />}
        <link rel="icon" href="/assets/icon.svg" />
        <link rel="stylesheet" href="/assets/site.css" />
        <script src="/assets/theme.js" />
        {["page", ...scripts].map((script) => (
          <script defer src={`/assets/${script}.js`} />
        ))}
      </head>
      <body>
        <header class="top">
          <a class="skip" href="#main">
            Skip to the content
          </a>
          <a class="brand" href={HOME}>
            <img src="/assets/icon.svg" alt="" width="26" height="26" />
            {name}
          </a>
          <nav aria-label="Site">
            <a href={site.lessons[0]?.url}>Course</a>
            <a href={MANUAL}>Manual</a>
          </nav>
          <div id="search" />
          <button type="button" id="theme" aria-label="Switch between light and dark">
            <Icon path="M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M12 8h8M12 12h9M12 16h8" />
          </button>
        </header>
        {children}
      </body>
    </html>
  );
}

export function scriptsFor(prose: Prose): string[] {
  return prose.hasDiagram ? ["mermaid", "diagrams"] : [];
}

/** `html` comes from content/markdown.tsx, which escapes it. */
export function Rendered({ html, class: kind }: { html: string; class?: string }) {
  return <div class={kind} dangerouslySetInnerHTML={{ __html: html }} />;
}

export function ProseBody({ prose, children }: { prose: Prose; children?: ComponentChildren }) {
  return (
    <article class="prose">
      <h1 id={prose.sections[0]?.id}>{prose.title}</h1>
      <Rendered class="lead" html={prose.lead.html} />
      {children}
      <Rendered html={prose.html} />
    </article>
  );
}

export function Outline({ prose }: { prose: Prose }) {
  const chapters = prose.sections.filter((section) => section.depth === 2);
  return (
    <nav class="outline" aria-label="On this page">
      {chapters.map(({ id, heading }) => (
        <a href={`#${id}`}>{heading}</a>
      ))}
    </nav>
  );
}
