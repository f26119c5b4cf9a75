// The README, under a way into each step.

import type { Site } from "../content/site.ts";
import { stepUrl } from "../content/urls.ts";
import { Counts } from "./diff.tsx";
import { Layout, Rendered, scriptsFor } from "./layout.tsx";

export function HomePage({ site }: { site: Site }) {
  const { home, lessons } = site;
  const [first, second] = lessons;
  return (
    <Layout site={site} title={home.title} description={home.lead.text} scripts={scriptsFor(home)}>
      <main id="main" class="home">
        <header class="hero">
          <h1 id={home.sections[0]?.id}>{home.title}</h1>
          <Rendered class="lead" html={home.lead.html} />
          <p class="actions">
            <a class="button primary" href={first?.url}>
              Start with step {first?.number}
            </a>
            <a class="button" href={second && stepUrl(second.step, "replay")}>
              Watch an agent run
            </a>
          </p>
        </header>

        <nav class="path" aria-label="Steps">
          <ol>
            {lessons.map((lesson) => (
              <li>
                <a href={lesson.url}>
                  <span class="number">{lesson.number}</span>
                  <strong>{lesson.topic}</strong>
                  <Counts files={lesson.diff} />
                  <span class="muted">{lesson.lead.text.replace(/(?<=\.) .*/, "")}</span>
                </a>
              </li>
            ))}
          </ol>
        </nav>
        <Rendered class="prose" html={home.html} />
      </main>
    </Layout>
  );
}
