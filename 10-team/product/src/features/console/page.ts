// The HTML around the console and around /docs, and the manifest by which a phone installs the console.
// Every address is relative, so a proxy may put all of it under a prefix.

import { posix } from "node:path";
import { COMMAND, NAME } from "../../lib/name.ts";
import { type BrowserFiles, isScript } from "./files.ts";

/** `--surface` in base.css, which the top of the page has. */
const COLORS = { light: "#ffffff", dark: "#1a211f" };
/** The others build on these, and so come after them. */
const FIRST_STYLES = ["styles/base.css", "styles/layout.css", "styles/parts.css"];

const folderOf = (path: string) => posix.basename(posix.dirname(path));

export function consolePage(files: BrowserFiles): string {
  return page(NAME, "main.ts", files, (path) => path !== "docs.ts");
}

export function docsPage(files: BrowserFiles): string {
  return page(`${NAME} API`, "docs.ts", files, (path) => /^(lib|sign-in)/.test(path));
}

/** All that a person sees is drawn by `script`. `needs` says which other scripts it will import. */
function page(
  title: string,
  script: string,
  { version, bodies }: BrowserFiles,
  needs: (path: string) => boolean,
): string {
  const href = (path: string) =>
    `console/files/${version}/${path.split("/").map(encodeURIComponent).join("/")}`;
  const paths = [...bodies.keys()];
  const styles = new Set([...FIRST_STYLES, ...paths.filter((path) => folderOf(path) === "styles")]);
  const styleLinks = [...styles].map((path) => `<link rel="stylesheet" href="${href(path)}">`);
  // Without these, each level of imports would wait for the one above it. The page also finds its
  // views here, and so never has to name one.
  const scriptLinks = paths
    .filter((path) => isScript(path) && needs(path))
    .map((path) => {
      const mark = folderOf(path) === "views" ? " data-view" : "";
      return `<link rel="modulepreload" href="${href(path)}"${mark}>`;
    });

  return `<!doctype html>
<html lang="en" data-version="${version}" data-name="${NAME}" data-command="${COMMAND}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content">
    <meta name="color-scheme" content="light dark">
    <meta name="theme-color" content="${COLORS.light}" media="(prefers-color-scheme: light)">
    <meta name="theme-color" content="${COLORS.dark}" media="(prefers-color-scheme: dark)">
    <!-- A browser may look up the host of a link that nobody has clicked. -->
    <meta http-equiv="x-dns-prefetch-control" content="off">
    <title>${title}</title>
    <link rel="icon" href="${href("icons/icon.svg")}">
    <link rel="apple-touch-icon" href="${href("icons/square-512.png")}">
    <!-- A proxy in front may need its own login's cookie. -->
    <link rel="manifest" href="console/manifest.webmanifest" crossorigin="use-credentials">
    ${[...styleLinks, ...scriptLinks].join("\n    ")}
    <script type="module" src="${href(script)}"></script>
  </head>
  <body>
    <p class="starting">Loading. This page needs JavaScript. If nothing comes, <a href="">try again</a>.</p>
  </body>
</html>
`;
}

/** It needs no token, so it holds none: an installed copy signs in as a browser does. */
export function manifest() {
  // A changed address would have a phone ask its owner to accept a new icon.
  const icon = (name: string, size: number, purpose: string) => ({
    src: `files/latest/icons/${name}-${size}.png`,
    sizes: `${size}x${size}`,
    type: "image/png",
    purpose,
  });
  return {
    name: NAME,
    short_name: NAME,
    start_url: "../",
    scope: "../",
    display: "standalone",
    theme_color: COLORS.light,
    background_color: COLORS.light,
    icons: [icon("round", 192, "any"), icon("round", 512, "any"), icon("square", 512, "maskable")],
  };
}
