// Checks that the relative links and #anchors of a Markdown page lead somewhere.

import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import type { MarkedToken } from "marked";
import { listFiles } from "../course.ts";
import { inspect, pathFrom, readText } from "../files.ts";
import { flatten, parseBlocks, proseOf } from "../markdown.ts";
import type { Fault } from "./fault.ts";

/** The pages that belong to no step. */
export function manualPages(root: string): string[] {
  const docs = join(root, "docs");
  const paths = existsSync(docs) ? listFiles(docs).filter((path) => path.endsWith(".md")) : [];
  const atRoot = readdirSync(root).filter((name) => name.endsWith(".md"));
  return [...atRoot, ...paths.map((path) => `docs/${path}`)];
}

export function* checkLinks(root: string, page: string): Generator<Fault> {
  const file = join(root, page);
  for (const { token, line } of parseBlocks(readText(file) ?? "")) {
    for (const link of flatten(token).flatMap(linksIn)) {
      const reason = whyDead(root, file, link);
      if (!reason) continue;
      const cause = `The link ${link} is dead: ${reason}.`;
      yield { file: page, line, cause, fix: "Correct the link or remove it." };
    }
  }
}

function linksIn(token: MarkedToken): string[] {
  if (token.type === "link" || token.type === "image") return [token.href];
  return attributes(token, /\b(?:href|src)="([^"]*)"/g);
}

function attributes(token: MarkedToken, pattern: RegExp): string[] {
  if (token.type !== "html") return [];
  return [...token.text.matchAll(pattern)].map((match) => match[1] ?? "");
}

export function whyDead(root: string, page: string, link: string): string | undefined {
  const isExternal = /^([a-z][a-z\d+.-]*:|\/\/)/i.test(link);
  if (isExternal) return undefined;

  const [path = "", anchor] = link.split("#").map((part) => decodePercents(part));
  const start = path.startsWith("/") ? root : dirname(page);
  const target = path === "" ? page : join(start, path.replace(/\?.*/, ""));
  const name = pathFrom(root, target);
  if (name.startsWith("..")) return "it leaves the repository";
  if (!existsSync(target)) return `${name} does not exist`;
  if (!anchor) return undefined;

  const shown = inspect(target)?.isDirectory() ? join(target, "README.md") : target;
  return hasAnchor(shown, anchor) ? undefined : `${pathFrom(root, shown)} has no #${anchor}`;
}

function hasAnchor(file: string, anchor: string): boolean {
  const text = readText(file) ?? "";
  const lastLine = /^(?:L\d+-)?L(\d+)$/.exec(anchor)?.[1];
  if (lastLine) return Number(lastLine) <= text.trimEnd().split("\n").length;
  return file.endsWith(".md") && anchorsOf(text).has(anchor);
}

export function slugOf(heading: MarkedToken): string {
  const words = proseOf(heading).toLowerCase();
  return words.replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");
}

/** The anchors that GitHub gives a page: one per heading, numbered when a heading repeats. */
function anchorsOf(text: string): Set<string> {
  const anchors = new Set<string>();
  for (const token of parseBlocks(text).flatMap((block) => flatten(block.token))) {
    for (const name of attributes(token, /\b(?:id|name)="([^"]*)"/g)) anchors.add(name);
    if (token.type !== "heading") continue;
    const slug = slugOf(token);
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}
