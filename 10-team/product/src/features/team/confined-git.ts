// Runs the team's git inside the sandbox. A command can write much of what git obeys: a new
// repository's config, a link in .git, a script that a filter calls. It can do so at any moment, so
// no check beforehand would hold. Confined, git and all that it starts have little more reach than
// that command had.

import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { Finished, GitPlace, Sandbox } from "../../base/shell/sandbox.ts";
import type { Env } from "../../lib/env.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { execute, LIMITS, type Runner, type Site } from "./git.ts";

/** Garbage collection would forget worktrees that it cannot see. Tracking writes to the config. */
const SETTINGS: Setting[] = [
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
  ["branch.autoSetupMerge", "false"],
];
/** Bundles are kept among the private files, so git is handed an open file and not a path. */
const WRITING = 'file=$1; shift; exec "$@" >"$file"';
const READING = 'file=$1; shift; exec "$@" 5<"$file"';

type Setting = [key: string, value: string];

/** Undefined without a sandbox. `worktreeFolder` is where all teammates' worktrees are. */
export function confinedBy(sandbox: Sandbox | undefined, worktreeFolder: string) {
  return sandbox && ((site: Site) => confinedRunner(sandbox, worktreeFolder, site));
}

function confinedRunner(sandbox: Sandbox, worktreeFolder: string, site: Site): Runner {
  const [cwd, repository] = [realPath(site.cwd), realPath(site.repository)];
  let listed: Promise<Finished> | undefined;
  let prepared: Promise<GitPlace> | undefined;
  const trustedEnv = () => sandbox.trustedEnv({ cwd, env: site.env });
  const listing = () => (listed ??= trustedEnv().then((env) => listConfig(site.folder, env)));
  const place = () => (prepared ??= prepare());

  async function prepare(): Promise<GitPlace> {
    const config = parseConfig((await listing()).out);
    const gitFolder = await gitFolderOf(repository, realPath(worktreeFolder), await trustedEnv());
    return {
      cwd,
      env: { ...site.env, ...asEnvironment([...SETTINGS, ...strictFilters(config)]) },
      gitFolder: isInside(cwd, gitFolder) ? undefined : gitFolder,
      writable: site.writable.map(realPath),
      readable: [...userFiles(config, site.env), ...filesAbove(cwd, repository)],
    };
  }

  async function run(words: string[], through?: string[]) {
    // Git is missing, or stops at a broken config. Any other command would fail in the same way.
    if ((await listing()).code !== 0) return await listing();
    const finished = await sandbox.runGit(words, await place(), { ...LIMITS, through });
    if (finished.code === 0 || !finished.error) return finished;
    return { ...finished, error: `(Git ran in the sandbox.) ${finished.error}` };
  }

  return {
    run,
    createBundle: (git, file, range) =>
      run([...git, "bundle", "create", "-", range], ["/bin/sh", "-c", WRITING, "sh", file]),
    unbundle: (git, file) =>
      run([...git, "bundle", "unbundle", "/dev/fd/5"], ["/bin/sh", "-c", READING, "sh", file]),
    closed: async (paths) => sandbox.closedToGit(paths, await place()),
  };
}

/** The nearest folder that has a `.git`. Git's own answer would come from the repository's config. */
export function nearestRepository(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : nearestRepository(dirname(folder));
}

/**
 * Where the repository's data is. A command can point `.git` at any repository, so one that is
 * elsewhere counts only if it points back, from a place that no command of this team can write to.
 */
async function gitFolderOf(repository: string, worktreeFolder: string, env: Env): Promise<string> {
  const entry = join(repository, ".git");
  const named = /^gitdir: (.+)/.exec(pointerIn(entry))?.[1];
  const target = realPath(resolve(repository, named ?? entry));
  const leadsTo = (path: string, to: string) => path && realPath(resolve(target, path)) === to;
  if (!isInside(worktreeFolder, target)) {
    if (isInside(repository, target)) return target;
    const isLinked = basename(dirname(target)) === "worktrees";
    const back = pointerIn(join(target, "gitdir"));
    if (isLinked && back && leadsTo(dirname(back), repository)) return dirname(dirname(target));
    const ofSubmodule = ["config", "--file", join(target, "config"), "core.worktree"];
    if (leadsTo((await execute(ofSubmodule, env)).out.trim(), repository)) return target;
  }
  throw new Error(
    `${entry} points to ${target}, which does not point back. A sandboxed command could have written that, so git is not run there.`,
  );
}

function pointerIn(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size < 10_000 ? readFileSync(file, "utf8").trim() : "";
}

interface Entry {
  /** True for the system's and the user's own config, which no command can write. */
  trusted: boolean;
  file: string;
  key: string;
  value: string;
}

/** Runs outside the sandbox, to see what is hidden inside. `git config` starts no other program. */
function listConfig(folder: string, env: Env): Promise<Finished> {
  return execute(["-C", folder, "config", "--list", "--show-scope", "--show-origin", "-z"], env);
}

function parseConfig(listing: string): Entry[] {
  const found = listing.matchAll(/(\w+)\0(?:file:)?([^\0]*)\0([^\n\0]*)\n?([^\0]*)\0/gy);
  return [...found].map(([, scope, file = "", key = "", value = ""]) => {
    return { trusted: scope === "global" || scope === "system", file, key, value };
  });
}

/**
 * By default git carries on if a filter fails, or if the config that defines it is hidden, and would
 * commit plain text. This makes each filter required. One that is for a single direction gets `cat`
 * for the other, which git would otherwise count as a failure.
 */
function strictFilters(config: Entry[]): Setting[] {
  const set = new Map(config.map(({ key, value }) => [key, value]));
  const filters = config.flatMap(({ key }) => /^(filter\..+)\.\w+$/s.exec(key)?.[1] ?? []);
  return [...new Set(filters)].flatMap((filter): Setting[] => {
    const isRequired = /^(true|yes|on|1|)$/i.test(set.get(`${filter}.required`) ?? "false");
    const ways = isRequired || set.get(`${filter}.process`) ? [] : ["clean", "smudge"];
    const missing = ways.map((way) => `${filter}.${way}`).filter((key) => !set.get(key));
    return [[`${filter}.required`, "true"], ...missing.map((key): Setting => [key, "cat"])];
  });
}

function asEnvironment(settings: Setting[]): Env {
  const env: Env = { GIT_CONFIG_COUNT: String(settings.length) };
  for (const [index, [key, value]] of settings.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return env;
}

/** The user's own config, ignore and attributes files. Without them git would commit other files. */
function userFiles(config: Entry[], { HOME = "", XDG_CONFIG_HOME }: Env): string[] {
  const own = config.filter(({ trusted }) => trusted);
  const named = own.filter(({ key }) => /^core\.(excludes|attributes)file$/.test(key));
  const usual = join(XDG_CONFIG_HOME || join(HOME, ".config"), "git");
  const files = [
    ...own.map(({ file }) => file),
    ...named.map(({ value }) => value.replace(/^~(?=\/)/, () => HOME)),
    ...[join(usual, "ignore"), join(usual, "attributes"), "/etc/gitattributes"],
  ];
  const present = [...new Set(files)].filter((file) => isAbsolute(file) && existsSync(file));
  return present.map((file) => resolve(file));
}

/** What git reads in the folders between the repository's root and the working folder. */
function filesAbove(folder: string, repository: string): string[] {
  if (!isInside(repository, folder) || folder === repository) return [];
  const parent = dirname(folder);
  const files = [".git", ".gitignore", ".gitattributes"].map((name) => join(parent, name));
  const present = files.filter((file) => lstatSync(file, { throwIfNoEntry: false })?.isFile());
  return [...present, ...filesAbove(parent, repository)];
}
