// A page of the manual, with the list of the others.

import type { Article, Site } from "../content/site.ts";
import { Layout, Outline, ProseBody, scriptsFor } from "./layout.tsx";

export function ManualPage({ site, article }: { site: Site; article: Article }) {
  return (
    <Layout
      site={site}
      title={article.title}
      description={article.lead.text}
      scripts={scriptsFor(article)}
    >
      <div class="manual">
        <nav class="sidebar" aria-label="Manual">
          <details>
            <summary>Pages of the manual</summary>
          </details>
          {site.sidebar.map(({ heading, articles }) => (
            <div class="group">
              <strong>{heading}</strong>
              {articles.map((other) => (
                <a href={other.url} aria-current={other === article && "page"}>
                  {other.title}
                </a>
              ))}
            </div>
          ))}
        </nav>
        <main id="main">
          <ProseBody prose={article} />
        </main>
        <Outline prose={article} />
      </div>
    </Layout>
  );
}
