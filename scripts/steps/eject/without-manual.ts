// Takes features out of an ejected project's manual: first pages and sections, then what points at them.

import { globSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { slugOf, whyDead } from "../check/links.ts";
import { readText } from "../files.ts";
import { readManifest } from "../manifest.ts";
import { parseBlocks } from "../markdown.ts";
import { FEATURE_PARTS, partsOnlyOf } from "./feature-parts.ts";
import { type Gone, itemsIn, withoutMentions } from "./without-mentions.ts";

/** These describe the base's code, whose fields and methods share words with features' commands. */
const ABOUT_CODE = ["architecture.md", "extensions.md", "rpc.md", "sdk.md"];

export function removeFromManual(folder: string, names: string[]): void {
  const command = String(readManifest(folder).name);
  // A heading may hold the product's name.
  const parts = partsOnlyOf(names, "manual").map((part) => part.replace(/\bbrine\b/, command));
  for (const page of globSync("*.md", { cwd: join(folder, "docs") })) {
    const file = join(folder, "docs", page);
    const isGone = (anchor: string) => parts.includes(`${page}#${anchor}`);
    if (parts.includes(page)) rmSync(file);
    else writeFileSync(file, withoutSections(readText(file) ?? "", isGone));
  }

  for (const path of globSync(["README.md", "docs/*.md"], { cwd: folder })) {
    const [file, page] = [join(folder, path), basename(path)];
    const gone: Gone = {
      code: usesOffers(names, page, command),
      link: (link) => whyDead(folder, file, link) !== undefined,
      title: (title) => partsOnlyOf(names, "titles").includes(title),
    };
    const pruned = withoutMentions(readText(file) ?? "", gone);
    const { codes, links } = itemsIn(pruned);
    const dead = links.filter(gone.link);
    const isMentioned = (name: string) =>
      page === "README.md" ||
      hasTitle(pruned, name) ||
      codes.some(usesOffers([name], page, command)) ||
      dead.some((link) => leadsTo(name, link.replace(/^(?=#)/, page)));
    writeFileSync(file, withNote(withoutLinks(pruned, dead), names.filter(isMentioned)));
  }
}

/** A section ends at the next heading that is not below it. */
function withoutSections(page: string, isGone: (anchor: string) => boolean): string {
  const lines = page.split("\n");
  const headings = parseBlocks(page).flatMap(({ token, line }) =>
    token.type === "heading" ? { anchor: slugOf(token), depth: token.depth, at: line - 1 } : [],
  );
  const ranges = headings
    .filter(({ anchor, depth }) => depth > 1 && isGone(anchor))
    .map(({ depth, at }) => {
      const next = headings.find((other) => other.at > at && other.depth <= depth);
      return { start: at, end: next?.at ?? lines.length };
    });
  const kept = lines.filter((_, at) => !ranges.some(({ start, end }) => at >= start && at < end));
  return kept.join("\n");
}

/** `/undo [force]` uses the offer `/undo`, `memory.embeddings` uses `memory`, and so on. */
function usesOffers(names: string[], page: string, command: string): (code: string) => boolean {
  const routes = partsOnlyOf(names, "routes").map((route) => `GET ${route}`);
  const all = [...partsOnlyOf(names, "offers"), ...routes, ...partsOnlyOf(names, "fixtures")];
  const offers = ABOUT_CODE.includes(page) ? all.filter((offer) => /[^a-z]/.test(offer)) : all;
  return (code) => {
    const plain = code.replace(`${command} `, "").replace(/^(POST|PUT|DELETE) /, "GET ");
    const isUsed = (offer: string) =>
      plain.startsWith(offer) && /^($|[ ./:?=])/.test(plain.slice(offer.length));
    return !plain.startsWith("import.meta") && offers.some(isUsed);
  };
}

/** Such as "WeChat". A title like "Port" is an ordinary word, and does not count. */
function hasTitle(text: string, name: string): boolean {
  const titles = FEATURE_PARTS[name]?.titles ?? [];
  return titles.some((title) => title.toLowerCase() === name && text.includes(title));
}

function leadsTo(name: string, link: string): boolean {
  const isInside = (part: string) => `${link}#`.startsWith(`${part}#`);
  return FEATURE_PARTS[name]?.manual.some(isInside) || link.includes(`/features/${name}/`);
}

/** Each becomes its text. */
function withoutLinks(page: string, links: string[]): string {
  return page.replace(/\[([^\]]*)\]\(([^)]*)\)/g, (whole, text, link) =>
    links.includes(link) ? text : whole,
  );
}

/** Under the title, for what the page's sentences still say of these features. */
function withNote(page: string, names: string[]): string {
  if (names.length === 0) return page;
  return page.replace("\n", `\n\n> Features left out of this project: ${names.join(", ")}.\n`);
}
