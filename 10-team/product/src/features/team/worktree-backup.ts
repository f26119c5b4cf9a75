// Saves teammates' unmerged work for a backup, and makes their worktrees again after a restore.
// Each is a folder with `work.json`, the uncommitted `files/`, and the unmerged `commits.bundle`.

import * as fs from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import * as z from "zod";
import type { Sandbox } from "../../base/shell/sandbox.ts";
import type { Options } from "../../cli/arguments.ts";
import { copyTree } from "../../lib/copy-tree.ts";
import { describeError } from "../../lib/errors.ts";
import { readJsonFile } from "../../lib/json-file.ts";
import { NAME } from "../../lib/name.ts";
import { entriesOf } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { withoutSecrets } from "../../lib/secrets.ts";
import { excerpt } from "../../lib/text.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { confinedBy } from "./confined-git.ts";
import { type Git, headOf, type TeamGit, teamGit } from "./git.ts";
import { TEAMS, type Team, teamStore, WORKTREES, type Worktree } from "./store.ts";
import { addWorktree, findWorktree, sameFolderIn } from "./worktrees.ts";

const VERSION = 1;
const [ABOUT, FILES, BUNDLE] = ["work.json", "files", "commits.bundle"];
/** A folder in the workspace, for saved work that cannot be made a worktree again. */
const COPIES = "restored-work";

const stored = z.object({
  version: z.literal(VERSION),
  /** Where the workspace was. */
  workspace: z.string(),
  commit: z.string().regex(/^[\da-f]+$/),
  /** The paths that differ from that commit. A path that is not in `files/` was deleted. */
  changed: z.array(z.string().refine((path) => !path.split(/[/\\]/).includes(".."))),
});
type Work = z.infer<typeof stored>;

export function worktreeBackup(options: Options, terminal: Terminal) {
  const workspace = realPath(options.workspace);
  const root = join(workspace, WORKTREES);
  const teams = teamStore(join(workspace, TEAMS));
  const memberOf = (team: Team | undefined, name: string) =>
    team?.members.find((each) => each.name === name);

  const sandboxNow = () =>
    options.definitions.flatMap(({ sandbox }) => sandbox?.(options, terminal) ?? [])[0];
  // A restore replaces the config, but the repository stays as sandboxed commands have left it.
  let sandboxBefore: Sandbox | undefined;
  try {
    sandboxBefore = sandboxNow();
  } catch {
    // A broken config may be the reason for the restore.
  }

  function gitFor(cwd: string): TeamGit {
    const env = withoutSecrets(terminal.host.env, []);
    return teamGit(cwd, env, confinedBy(sandboxNow() ?? sandboxBefore, root));
  }

  /** Changes no repository. Returns lines for the report. */
  async function save(into: string, missed: (text: string) => void): Promise<string[]> {
    const lines: string[] = [];
    for (const [id, name] of worktreesIn(root)) {
      const [folder, saved] = [join(root, id, name), join(into, id, name)];
      try {
        // If git cannot say what has changed, any file may have.
        const ignored = await saveChanges(id, name, saved).catch(() => saveWhole(folder, saved));
        const left = excerpt(ignored.join(", "), 200);
        const except = left && `, except what git ignores there: ${left}`;
        lines.push(`That includes ${name}'s unmerged work in ${folder}${except}.`);
      } catch (error) {
        missed(`${folder} is not in the backup. ${describeError(error)}`);
      }
    }
    return lines;
  }

  /** Returns the ignored paths, which are left out. */
  async function saveChanges(id: string, name: string, saved: string): Promise<string[]> {
    const team = teams.read(id);
    const tree = memberOf(team, name)?.worktree;
    const git = team && tree && (await findWorktree(gitFor(team.cwd), tree));
    if (!tree || !git) throw new Error("No teammate has that worktree.");
    const commit = await git.run("rev-parse", "HEAD");
    // A submodule's own config could name a program for git to run.
    const flags = ["-z", "--no-renames", "-uall", "--ignore-submodules=all", "--ignored=matching"];
    const status = await git.run("--no-optional-locks", "status", "--porcelain", ...flags);
    const entries = status.split("\0").filter(Boolean);
    const pathsOf = (isIgnored: boolean) =>
      entries.filter((each) => each.startsWith("!!") === isIgnored).map((each) => each.slice(3));

    fs.mkdirSync(join(saved, FILES), { recursive: true });
    const changed = pathsOf(false).sort();
    for (const path of changed) {
      if (!isThere(tree.folder, path)) continue;
      const copy = join(saved, FILES, path);
      // A running teammate could turn a link that is already copied into a folder.
      if (!isInside(realPath(saved), realPath(dirname(copy))))
        throw new Error(`${path} has moved.`);
      copyTree(join(tree.folder, path), copy);
    }
    if (!(await git.isAncestor(commit, headOf(tree.base))))
      await git.createBundle(join(saved, BUNDLE), `${headOf(tree.base)}..HEAD`);
    const work: Work = { version: VERSION, workspace, commit, changed };
    fs.writeFileSync(join(saved, ABOUT), `${JSON.stringify(work, null, 2)}\n`);
    return pathsOf(true);
  }

  /** Empties `from`, and is safe to repeat after a crash. Returns lines for the report. */
  async function restore(from: string): Promise<string[]> {
    const lines: string[] = [];
    for (const [id, name] of worktreesIn(from)) {
      const saved = join(from, id, name);
      try {
        lines.push(await putBack(id, name, saved));
      } catch (error) {
        let kept = join(workspace, COPIES, name);
        while (fs.existsSync(kept)) kept += "+";
        copyTree(saved, kept);
        lines.push(`${name}'s saved work is in ${kept}. ${describeError(error)}`);
      }
      fs.rmSync(saved, { recursive: true });
    }
    fs.rmSync(from, { recursive: true, force: true });
    return lines;
  }

  async function putBack(id: string, name: string, saved: string): Promise<string> {
    const work = workIn(saved);
    const team = teams.read(id);
    const old = memberOf(team, name)?.worktree;
    if (!team || !old) throw new Error("No teammate has that worktree.");
    const folder = join(root, id, name);
    const gits = gitFor(moved(team.cwd, work.workspace, workspace));
    if (fs.existsSync(folder)) {
      if (await hasSavedWork(await findWorktree(gits, { ...old, folder }), work, saved))
        return `${name}'s worktree is up to date.`;
      throw new Error(`Its worktree has changed since, and is left as it is: ${folder}`);
    }

    const repository = moved(old.repository, work.workspace, workspace);
    const main = gits.main(repository);
    const bundle = join(saved, BUNDLE);
    if (fs.existsSync(bundle)) await main.unbundle(bundle);
    const branch = await freeBranch(main, old, work.commit);
    if (!(await main.commitOf(headOf(branch)))) await main.run("branch", branch, work.commit);
    const tree = { ...old, repository, branch, folder };
    await addWorktree(gits, tree);
    for (const path of work.changed) {
      if (isThere(folder, path)) fs.rmSync(join(folder, path), { recursive: true });
    }
    copyTree(join(saved, FILES), folder);
    try {
      sameFolderIn(tree, gits.cwd);
    } catch (error) {
      // The teammate's working folder is a link, which must not be left for it to follow.
      fs.rmSync(folder, { recursive: true });
      throw error;
    }

    await teams.change(team, (current) => {
      const member = memberOf(current, name);
      const delegate = member?.from.delegate;
      if (member) member.worktree = tree;
      if (delegate) delegate.cwd = moved(delegate.cwd, old.folder, folder);
    });
    return `${name}'s work is back in ${folder}, on ${branch}.`;
  }

  async function hasSavedWork(git: Git | undefined, { commit }: Work, saved: string) {
    if (!git || !(await git.isAncestor(commit, "HEAD"))) return false;
    const files = join(saved, FILES);
    return fs.readdirSync(files, { recursive: true, withFileTypes: true }).every((entry) => {
      const path = join(entry.parentPath, entry.name);
      const now = moved(path, files, git.folder);
      const stats = fs.lstatSync(now, { throwIfNoEntry: false });
      if (!entry.isFile()) return stats !== undefined;
      return stats?.isFile() && fs.readFileSync(now).equals(fs.readFileSync(path));
    });
  }

  return { save, restore };
}

/** The old branch, unless it has new commits or another workspace's worktree is on it. */
async function freeBranch(main: Git, { branch, folder }: Worktree, commit: string) {
  const tip = await main.commitOf(headOf(branch));
  if (!tip || (tip === commit && !fs.existsSync(folder))) return branch;
  let number = 2;
  while (await main.commitOf(headOf(`${branch}-${number}`))) number++;
  return `${branch}-${number}`;
}

/** `<team>/<name>`, for each folder two levels down. */
function worktreesIn(root: string): [id: string, name: string][] {
  const paths = fs.globSync("*/*/", { cwd: root });
  return paths.sort().map((path) => [dirname(path), basename(path)]);
}

function saveWhole(folder: string, saved: string): string[] {
  fs.rmSync(saved, { recursive: true, force: true });
  for (const name of entriesOf(folder).filter((name) => name !== ".git")) {
    copyTree(join(folder, name), join(saved, FILES, name));
  }
  return [];
}

function workIn(saved: string): Work {
  const value = readJsonFile(join(saved, ABOUT));
  if (Object(value).version > VERSION) throw new Error(`A newer ${NAME} saved it.`);
  const work = stored.safeParse(value).data;
  if (work) return work;
  throw new Error("The backup does not say which commit it belongs to.");
}

/** False if the path leads through a link, as when a link has replaced one of its folders. */
function isThere(folder: string, path: string): boolean {
  const parent = join(realPath(folder), dirname(path));
  if (!isInside(realPath(folder), parent)) return false;
  const isFolder = fs.existsSync(parent) && fs.statSync(parent).isDirectory();
  if (!isFolder || realPath(parent) !== parent) return false;
  return fs.lstatSync(join(folder, path), { throwIfNoEntry: false }) !== undefined;
}

/** Rewrites a path inside the folder `from` to be inside `to`. */
function moved(path: string, from: string, to: string): string {
  return isInside(from, path) ? join(to, relative(from, path)) : path;
}
