// Lists the site's pages.

import type { VNode } from "preact";
import type { Replay } from "./content/replays.ts";
import type { Site } from "./content/site.ts";
import { sourceUrl, stepUrl } from "./content/urls.ts";
import { HomePage } from "./views/home.tsx";
import { ManualPage } from "./views/manual.tsx";
import { SourcePage } from "./views/source.tsx";
import { DiffPage, LessonPage, ReplayPage } from "./views/step.tsx";

export function pagesOf(site: Site, replays: Replay[]): [url: string, view: VNode][] {
  const pages = new Map([[site.home.url, <HomePage site={site} />]]);
  for (const lesson of site.lessons) {
    pages.set(lesson.url, <LessonPage site={site} lesson={lesson} />);
    pages.set(stepUrl(lesson.step, "diff"), <DiffPage site={site} lesson={lesson} />);
    const title = replays.find(({ step }) => step === lesson.step)?.title;
    pages.set(
      stepUrl(lesson.step, "replay"),
      <ReplayPage site={site} lesson={lesson} title={title} />,
    );
  }
  for (const article of site.manual) {
    pages.set(article.url, <ManualPage site={site} article={article} />);
  }
  for (const path of site.sources)
    pages.set(sourceUrl(path), <SourcePage site={site} path={path} />);
  return [...pages];
}
