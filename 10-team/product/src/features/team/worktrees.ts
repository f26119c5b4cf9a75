// Each teammate edits its own git worktree, on its own branch. Work moves only as commits.

import { existsSync, mkdirSync, readFileSync, rmdirSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Reach } from "../../core/reach.ts";
import { entriesOf } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { nearestRepository } from "./confined-git.ts";
import { type Git, headOf, refuseSubmodules, type TeamGit } from "./git.ts";
import type { Worktree } from "./store.ts";
import { land } from "./worktree-land.ts";
import { setAside, sync } from "./worktree-sync.ts";

/** The worktrees of the team whose lead works in `cwd`. */
export type Worktrees = (cwd: string) => ReturnType<typeof worktrees>;

export function worktrees(gits: TeamGit, reach: Reach) {
  /** Undefined outside a repository, and in a folder that the repository ignores. */
  async function findRepository(): Promise<string | undefined> {
    const cwd = realPath(gits.cwd);
    const start = gits.isConfined ? nearestRepository(cwd) : cwd;
    if (!start) return undefined;
    const git = gits.main(start);
    const { code, out: top } = await git.attempt("rev-parse", "--show-toplevel");
    if (code !== 0) return undefined;
    if (gits.isConfined && realPath(top) !== start) {
      throw new Error(
        `Git in ${start} is set to work on ${top}. A sandboxed command could have set that, so it is not followed.`,
      );
    }
    const isSubfolder = realPath(top) !== cwd;
    const here = relative(start, cwd) ? `./${relative(start, cwd)}` : ".";
    return isSubfolder && (await git.succeeds("check-ignore", "-q", here)) ? undefined : top;
  }

  /** Throws unless the worktree exists, is on its branch, and is safe to run git in. */
  async function open(tree: Worktree): Promise<Git> {
    const git = await findWorktree(gits, tree);
    if (!git)
      throw new Error(
        `The worktree ${tree.folder} is gone. Move away anything left there. The lead can then shut its teammate down and spawn it again.`,
      );
    await refuseSubmodules(git);
    if ((await git.currentBranch()) === tree.branch) return git;
    throw new Error(`${tree.folder} is not on its branch. Run: git switch ${tree.branch}`);
  }

  /** If the teammate had a worktree before, pass it as `old`, and its work is carried on. */
  async function create(repository: string, folder: string, name: string, old?: Worktree) {
    const main = gits.main(repository);
    const base = await main.currentBranch();
    if (!base || !(await main.commitOf(headOf(base))))
      throw new Error(`${repository} is not on a branch with a commit to start from.`);
    const branch = old?.branch ?? `wt/${name}`;
    const tree: Worktree = { repository, base, branch, folder, dropped: old?.dropped };
    if (await findWorktree(gits, tree)) return tree;
    const exists = await main.commitOf(headOf(branch));
    if (exists && !old)
      throw new Error(`The branch ${branch} exists, and is not this team's. Use another name.`);
    await addWorktree(gits, tree, exists ? undefined : headOf(base));
    return tree;
  }

  /** Returns false, and removes nothing, if the worktree has unmerged commits or files. */
  async function remove(tree: Worktree): Promise<boolean> {
    const main = gits.main(tree.repository);
    if (!(await main.isAncestor(headOf(tree.branch), headOf(tree.base)))) return false;
    const git = await open(tree);
    if (await git.run("status", "--porcelain", "--ignored", "--untracked-files=normal"))
      return false;
    await removeWorktree(gits, tree);
    await main.run("branch", "-D", tree.branch);
    return true;
  }

  /** The branch's last commit, and a summary of its changes. */
  async function tipOf({ repository, base, branch }: Worktree) {
    const main = gits.main(repository);
    const commit = await main.run("rev-parse", headOf(branch));
    const range = `${headOf(base)}...${commit}`;
    return { commit, changes: await main.run("diff", "--stat=80", "--stat-count=40", range) };
  }

  return {
    findRepository,
    create,
    remove,
    tipOf,
    sync: async (tree: Worktree, message: string) => sync(await open(tree), tree.base, message),
    setAside: async (tree: Worktree, task: string) => setAside(await open(tree), tree, task),
    land: ({ repository, base }: Worktree, commit: string, message: string) =>
      land(gits.main(repository), reach, { base, commit, message }),
  };
}

/** With `start`, the branch is created there, and is deleted again if the checkout fails. */
export async function addWorktree(gits: TeamGit, tree: Worktree, start?: string): Promise<void> {
  const { repository, folder, branch } = tree;
  const main = gits.main(repository);
  const common = await main.run("rev-parse", "--path-format=absolute", "--git-common-dir");
  if ((await main.closed([join(common, "refs")])).length > 0) {
    throw new Error(
      `The sandbox keeps ${common} read-only. It needs \`config\` and \`hooks\` to exist there, and not to be links.`,
    );
  }
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  // The sandbox can open only a folder that exists.
  mkdirSync(folder, { recursive: true });
  // --force only lets git reuse the path and branch of a worktree whose folder has been deleted.
  const source = start ? ["-b", branch, folder, start] : ["--force", folder, branch];
  try {
    await gits.main(repository, [folder]).run("worktree", "add", ...source);
  } catch (error) {
    removeIfEmpty(folder);
    if (start && !existsSync(folder)) await main.attempt("branch", "-D", branch);
    throw error;
  }
}

async function removeWorktree(gits: TeamGit, { repository, folder }: Worktree): Promise<void> {
  try {
    await gits.main(repository, [folder]).run("worktree", "remove", folder);
  } catch (error) {
    // In the sandbox, git can remove everything but the folder itself.
    if (!removeIfEmpty(folder)) throw error;
  }
}

function removeIfEmpty(folder: string): boolean {
  const isEmpty = existsSync(folder) && entriesOf(folder).length === 0;
  if (isEmpty) rmdirSync(folder);
  return isEmpty;
}

/** Looks the worktree up in the main repository's records. Undefined if it is not there. */
export async function findWorktree(gits: TeamGit, tree: Worktree) {
  const { repository, folder } = tree;
  // `write` recreates a deleted folder, and every other file in it would then seem deleted.
  if (!existsSync(join(folder, ".git"))) return undefined;
  const main = gits.main(repository);
  const common = await main.run("rev-parse", "--path-format=absolute", "--git-common-dir");
  for (const name of entriesOf(join(common, "worktrees"))) {
    const gitFolder = join(common, "worktrees", name);
    const pointer = join(gitFolder, "gitdir");
    if (!statSync(pointer, { throwIfNoEntry: false })?.isFile()) continue;
    const checkout = dirname(resolve(gitFolder, readFileSync(pointer, "utf8").trim()));
    if (realPath(checkout) === realPath(folder)) return gits.worktree(tree, gitFolder);
  }
  return undefined;
}

/** If the lead works in a subfolder of its repository, so does the teammate. */
export function sameFolderIn({ repository, folder }: Worktree, cwd: string): string {
  const inner = join(folder, relative(realPath(repository), realPath(cwd)));
  // The teammate's commands could write wherever such a link leads.
  if (!isInside(realPath(folder), realPath(inner)))
    throw new Error(`${inner} is a link that leads out of the worktree.`);
  mkdirSync(inner, { recursive: true });
  return inner;
}
