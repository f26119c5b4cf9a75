// Gathers all that the site shows: the README, the lessons, the manual and the files they link to.

import { posix } from "node:path";
import { listFiles, listSteps } from "../../../scripts/steps/course.ts";
import { groupsIn, manualSection } from "./contents.ts";
import { diffStep, type FileDiff } from "./diff.ts";
import { type Prose, renderProse, tokensOf } from "./markdown.tsx";
import { ROOT, read, SiteError } from "./repository.ts";
import { diffId, MANUAL, proseUrl, sourceUrl } from "./urls.ts";

export interface Article extends Prose {
  path: string;
  url: string;
}

export interface Lesson extends Article {
  /** "04" */
  number: string;
  /** "04-slash-commands" */
  step: string;
  /** "Slash commands" */
  topic: string;
  diff: FileDiff[];
}

export interface Site {
  home: Article;
  lessons: Lesson[];
  /** The manual's first page, and then the rest. */
  manual: Article[];
  sidebar: { heading: string; articles: Article[] }[];
  /** The files and folders that a page links to. Each gets a page of its own. */
  sources: Set<string>;
  /** Every file that git does not ignore. */
  files: string[];
}

const IS_MANUAL = /^(docs\/[^/]+|(?!README)[^/]+|site\/README)\.md$/;

export function readSite(): Site {
  const files = listFiles(ROOT);
  const steps = listSteps(ROOT);
  const manualPaths = files.filter((path) => IS_MANUAL.test(path));
  const prose = new Set(["README.md", ...manualPaths, ...steps.map((s) => `${s.name}/README.md`)]);
  const sources = new Set<string>();

  function resolve(href: string, page: string, diff: FileDiff[]): string {
    if (URL.canParse(href) || href.startsWith("#")) return href;
    const { pathname, hash } = new URL(href, `file:///${page}`);
    const path = decodeURIComponent(pathname).replace(/^\/|\/$/g, "");
    const text = [path, posix.join(path, "README.md")].find((name) => prose.has(name));
    if (text) return proseUrl(text) + hash;
    if (!files.some((file) => file === path || file.startsWith(`${path}/`))) {
      throw new SiteError(`${page} links to ${href}, which does not exist. Correct the link.`);
    }
    if (path.endsWith(".png")) return `/${path}`;
    const changed = diff.find((file) => posix.join(page, "..", file.path) === path);
    if (changed && !hash) return `#${diffId(changed.path)}`;
    sources.add(path);
    // Of a range of lines, #L3-L9, the site marks the first.
    return sourceUrl(path) + hash.replace(/-L\d+$/, "");
  }

  function article(path: string, diff: FileDiff[] = [], tokens = tokensOf(read(path))): Article {
    const content = renderProse(tokens, (href) => resolve(href, path, diff));
    return { ...content, path, url: proseUrl(path) };
  }

  const lessons = steps.map((step) => {
    const diff = diffStep(step);
    const lesson = article(`${step.name}/README.md`, diff);
    // The files come in the order in which the lesson takes them up, and then the rest.
    const place = ({ path }: FileDiff) =>
      `${lesson.html}"#${diffId(path)}"`.indexOf(`"#${diffId(path)}"`);
    diff.sort((left, right) => place(left) - place(right));
    const topic = lesson.title.replace(/^\d+ /, "");
    return { ...lesson, number: step.number, step: step.name, topic, diff };
  });
  const pages = manualPaths.map((path) => article(path));
  const section = manualSection(tokensOf(read("README.md")));
  const sidebar = groupsIn(section)
    .map(({ heading, paths }) => ({
      heading,
      articles: paths.flatMap((path) => pages.filter((page) => page.path === path)),
    }))
    .filter((group) => group.articles.length > 0);
  const contents = { ...article("README.md", [], raised(section)), url: MANUAL };

  return {
    home: article("README.md"),
    lessons,
    manual: [contents, ...pages],
    sidebar,
    sources,
    files,
  };
}

/** A section as a page of its own, with each heading a level higher. */
function raised(section: ReturnType<typeof tokensOf>) {
  return section.map((token) =>
    token.type === "heading" ? { ...token, depth: token.depth - 1 } : token,
  );
}
