// The three pages of a step: its lesson, its diff alone, and its replay.

import type { Lesson, Site } from "../content/site.ts";
import { stepUrl } from "../content/urls.ts";
import { Counts, Diff } from "./diff.tsx";
import { Layout, Outline, ProseBody, scriptsFor } from "./layout.tsx";

interface StepProps {
  site: Site;
  lesson: Lesson;
}

const TABS = [
  ["index", "Lesson"],
  ["diff", "Diff"],
  ["replay", "Replay"],
] as const;

function StepBar({ site, lesson, tab }: StepProps & { tab: (typeof TABS)[number][0] }) {
  return (
    <nav class="step-bar" aria-label="Course">
      <div class="tabs">
        {TABS.map(([page, label]) => (
          <a href={stepUrl(lesson.step, page)} aria-current={page === tab && "page"}>
            {label}
          </a>
        ))}
      </div>
      <div class="steps">
        {site.lessons.map((other) => (
          <a
            href={stepUrl(other.step, tab)}
            title={other.topic}
            aria-label={other.title}
            aria-current={other === lesson && "step"}
          >
            {other.number} <span>{other.topic}</span>
          </a>
        ))}
      </div>
    </nav>
  );
}

function neighbour({ site, lesson }: StepProps, offset: number): Lesson | undefined {
  return site.lessons[site.lessons.indexOf(lesson) + offset];
}

export function LessonPage(props: StepProps) {
  const { site, lesson } = props;
  const [previous, next] = [neighbour(props, -1), neighbour(props, 1)];
  return (
    <Layout
      site={site}
      title={lesson.title}
      description={lesson.lead.text}
      scripts={scriptsFor(lesson)}
    >
      <StepBar {...props} tab="index" />
      <main id="main" class="lesson">
        <div class="reading">
          <ProseBody prose={lesson}>
            <a class="button primary" href={stepUrl(lesson.step, "replay")}>
              Watch it run, round by round
            </a>
            <Outline prose={lesson} />
          </ProseBody>
          <nav class="pager" aria-label="Other lessons">
            {previous && <a href={previous.url}>← {previous.title}</a>}
            {next && (
              <a class="next" href={next.url}>
                {next.title} →
              </a>
            )}
          </nav>
        </div>
        <section class="beside" aria-labelledby="whole-diff">
          <h2 id="whole-diff">
            All that this step changes <Counts files={lesson.diff} />
          </h2>
          <Diff lesson={lesson} previous={previous} />
        </section>
      </main>
    </Layout>
  );
}

export function DiffPage(props: StepProps) {
  const { site, lesson } = props;
  return (
    <Layout site={site} title={`${lesson.title}: the diff`}>
      <StepBar {...props} tab="diff" />
      <main id="main" class="wide">
        <h1>
          {lesson.title}: the diff <Counts files={lesson.diff} />
        </h1>
        <p class="muted">
          In a terminal: <code>pnpm steps diff {lesson.number}</code>
        </p>
        <Diff lesson={lesson} previous={neighbour(props, -1)} />
      </main>
    </Layout>
  );
}

/** browser/replay/ fills it in from the replay.json beside it. */
export function ReplayPage(props: StepProps & { title: string | undefined }) {
  const { site, lesson, title } = props;
  return (
    <Layout site={site} title={`${lesson.title}: the replay`} scripts={["replay"]}>
      <StepBar {...props} tab="replay" />
      <main id="main" class="replay">
        <header>
          <h1>
            <span class="muted">{lesson.title}:</span> {title}
          </h1>
          <p class="muted">
            <strong class="tag scripted">Scripted model</strong> Its replies were written in
            advance. The program, its tools and its requests are real, recorded from{" "}
            <code>pnpm --filter {lesson.number} demo</code>.
          </p>
        </header>
        <div id="replay">
          <noscript>The replay needs JavaScript.</noscript>
        </div>
      </main>
    </Layout>
  );
}
