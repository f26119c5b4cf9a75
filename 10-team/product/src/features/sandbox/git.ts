// Protects git's config and hooks, since git would later run what they name outside the sandbox.
import { existsSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { isInside, realPath } from "../../lib/real-path.ts";

const USUAL = ["config", "hooks"];
const OCCASIONAL = ["config.worktree", "commondir", "modules", "worktrees"];

export interface GitControls {
  readOnly: string[];
  undoRedirects(): Promise<unknown>;
}

/** Covers a repository in the working folder, and those directly below it. */
export function gitControls(cwd: string): GitControls {
  const isOurs = (path: string) => path !== cwd && isInside(cwd, path);
  const repositories = ["", ...readdirSync(cwd)]
    .map((name) => join(cwd, name, ".git"))
    .filter(existsSync)
    .map(realPath)
    .filter(isOurs);
  const { readOnly, undoRedirects } = controlsIn(repositories);
  return { readOnly: readOnly.filter(isOurs), undoRedirects };
}

/** Covers these folders of git's data, given as real paths. */
export function controlsIn(repositories: string[]): GitControls {
  // A new `commondir` would point git at other config and hooks. A mount cannot prevent its
  // creation, so it is deleted after the command.
  const redirects = repositories
    .map((repository) => join(repository, "commondir"))
    .filter((path) => !existsSync(path));
  return {
    readOnly: repositories.flatMap(controlsOf),
    undoRedirects: () => Promise.allSettled(redirects.map((path) => rm(path, { force: true }))),
  };
}

function controlsOf(repository: string): string[] {
  const within = (names: string[]) => names.map((name) => join(repository, name));
  const present = within([...USUAL, ...OCCASIONAL]).filter(existsSync);
  const real = present.map(realPath);
  // A missing path or a link can be protected only by making its whole folder read-only.
  const plain = within(USUAL).every(existsSync) && present.every((path) => real.includes(path));
  return plain ? real : [repository, ...real];
}
