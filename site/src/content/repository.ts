// Reads the course's files, and knows its address on GitHub when a workflow builds the site.

import { readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../..");
/** Where the site is written, from the root. */
export const DIST = "site/dist";

/** A fault in what the site is made from. It is shown as advice, without a stack trace. */
export class SiteError extends Error {}

/** `path` is from the repository's root, as every path in this folder is. */
export function read(path: string): string {
  return new TextDecoder().decode(readFileSync(join(ROOT, path))).replaceAll("\r\n", "\n");
}

export function onGitHub(path: string): string | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name, GITHUB_SHA: commit } = process.env;
  return server && name && commit ? `${server}/${name}/tree/${commit}/${path}` : undefined;
}
