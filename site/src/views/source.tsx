// A file or folder of the repository that a lesson or the manual links to.

import { highlightFile } from "../content/highlight.ts";
import { onGitHub, read } from "../content/repository.ts";
import type { Site } from "../content/site.ts";
import { sourceUrl } from "../content/urls.ts";
import { Numbered } from "./code.tsx";
import { Layout } from "./layout.tsx";

interface SourceProps {
  site: Site;
  path: string;
}

export function SourcePage({ site, path }: SourceProps) {
  const address = onGitHub(path);
  return (
    <Layout site={site} title={path}>
      <main id="main" class="source">
        <h1>{path}</h1>
        {address && (
          <p>
            <a href={address}>Open on GitHub</a>
          </p>
        )}
        {site.files.includes(path) ? (
          <div class="file">
            {highlightFile(path, read(path)).map((spans, index) => (
              <Numbered number={index + 1} spans={spans} id={`L${index + 1}`} />
            ))}
          </div>
        ) : (
          <>
            <p class="muted">
              This site holds the files that a lesson or the manual links to. The rest are in the
              repository.
            </p>
            <Folder site={site} path={path} />
          </>
        )}
      </main>
    </Layout>
  );
}

function Folder({ site, path }: SourceProps) {
  const inside = site.files.filter((file) => file.startsWith(`${path}/`));
  // A folder's name keeps its slash.
  const names = new Set(inside.map((file) => file.slice(path.length + 1).replace(/\/.*/, "/")));
  return (
    <ul class="tree">
      {[...names].map((name) => {
        const child = `${path}/${name.replace("/", "")}`;
        if (name.endsWith("/")) {
          return (
            <li>
              <details>
                <summary>{name}</summary>
                <Folder site={site} path={child} />
              </details>
            </li>
          );
        }
        const href = site.sources.has(child) ? sourceUrl(child) : onGitHub(child);
        return <li>{href ? <a href={href}>{name}</a> : name}</li>;
      })}
    </ul>
  );
}
