// Sets up Eleventy, which writes the site, and rebuilds it when a source changes.

import { join, posix } from "node:path";
import Eleventy, { type Config } from "@11ty/eleventy";
import * as esbuild from "esbuild";
import { render } from "preact-render-to-string";
import { pathFrom } from "../../scripts/steps/files.ts";
import type { Replay } from "./content/replays.ts";
import { DIST, ROOT, SiteError } from "./content/repository.ts";
import { passagesOf } from "./content/search.ts";
import { readSite } from "./content/site.ts";
import { deadLinks, makeRelative } from "./links.ts";
import { pagesOf } from "./pages.tsx";

/** One file of the site. */
interface Output {
  url: string;
  text(): string;
}

const BUNDLES = {
  site: "site/src/styles/site.css",
  theme: "site/src/browser/theme.ts",
  page: "site/src/browser/page.tsx",
  diagrams: "site/src/browser/diagrams.ts",
  replay: "site/src/browser/replay/main.tsx",
};

function listOutputs(replays: Replay[]): Output[] {
  const site = readSite();
  return [
    ...pagesOf(site, replays).map(([url, view]) => ({
      url,
      text: () => makeRelative({ url, html: `<!doctype html>${render(view)}` }),
    })),
    ...replays.map((replay) => ({
      url: `/${replay.step}/replay.json`,
      text: () => JSON.stringify(replay),
    })),
    { url: "/search.json", text: () => JSON.stringify(passagesOf(site)) },
  ];
}

/** Paths here are from the repository's root, which must be the current folder. */
export function generator(replays: Replay[], runMode: "build" | "watch"): Eleventy {
  function config(eleventy: Config): void {
    eleventy.setTemplateFormats(["11ty.js"]);
    eleventy.addGlobalData("outputs", () => listOutputs(replays));
    eleventy.addTemplate<{ output: Output }>("outputs.11ty.js", {
      data: {
        pagination: { data: "outputs", size: 1, alias: "output" },
        permalink: ({ output }: { output: Output }) => output.url,
      },
      render: ({ output }) => output.text(),
    });

    eleventy.addPassthroughCopy("docs/*.png");
    eleventy.addPassthroughCopy({
      "site/src/icon.svg": "assets/icon.svg",
      "site/node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js": "assets/mermaid.js",
      "site/node_modules/@mermaid-js/tiny/LICENSE": "assets/mermaid-licence.txt",
      "site/node_modules/@fontsource-variable/inter/LICENSE": "assets/inter-licence.txt",
      "site/node_modules/@fontsource-variable/jetbrains-mono/LICENSE":
        "assets/jetbrains-mono-licence.txt",
    });
    eleventy.on("eleventy.before", () =>
      esbuild.build({
        absWorkingDir: ROOT,
        entryPoints: BUNDLES,
        outdir: join(DIST, "assets"),
        bundle: true,
        minify: true,
        loader: { ".woff2": "file" },
      }),
    );
    eleventy.on("eleventy.after", ({ results }) => {
      const pages = results
        .filter(({ outputPath }) => outputPath.endsWith(".html"))
        .map(({ outputPath, content }) => ({
          url: posix.join("/", pathFrom(DIST, outputPath)),
          html: content,
        }));
      const dead = deadLinks(pages, DIST);
      if (dead.length > 0) throw new SiteError(dead.join("\n"));
    });

    for (const glob of ["*.md", "docs", "*/README.md", "*/src"]) eleventy.addWatchTarget(glob);
  }
  return new Eleventy("site/src", DIST, { quietMode: true, runMode, config });
}
