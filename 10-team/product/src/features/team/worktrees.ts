// Each teammate edits its own git worktree, on its own branch. Work moves only as commits.

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Reach } from "../../core/reach.ts";
import { entriesOf } from "../../lib/paths.ts";
import { realPath } from "../../lib/real-path.ts";
import { type Git, type GitIn, headOf, refuseSubmodules } from "./git.ts";
import type { Worktree } from "./store.ts";
import { land } from "./worktree-land.ts";
import { setAside, sync } from "./worktree-sync.ts";

export type Worktrees = ReturnType<typeof worktrees>;

export function worktrees(gitIn: GitIn, reach: Reach) {
  /** Undefined outside a repository, and in a folder that the repository ignores. */
  async function repositoryOf(cwd: string): Promise<string | undefined> {
    const git = gitIn(cwd);
    const { code, out: top } = await git.attempt("rev-parse", "--show-toplevel");
    if (code !== 0) return undefined;
    const isSubfolder = realPath(top) !== realPath(cwd);
    return isSubfolder && (await git.succeeds("check-ignore", "-q", ".")) ? undefined : top;
  }

  /** Throws unless the worktree exists, is on its branch, and is safe to run git in. */
  async function open(tree: Worktree): Promise<Git> {
    const git = await findWorktree(gitIn, tree);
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
    const main = gitIn(repository);
    const base = await main.currentBranch();
    if (!base || !(await main.commitOf(headOf(base))))
      throw new Error(`${repository} is not on a branch with a commit to start from.`);
    const branch = old?.branch ?? `wt/${name}`;
    const tree: Worktree = { repository, base, branch, folder, dropped: old?.dropped };
    if (await findWorktree(gitIn, tree)) return tree;
    const exists = await main.commitOf(headOf(branch));
    if (exists && !old)
      throw new Error(`The branch ${branch} exists, and is not this team's. Use another name.`);
    mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
    // --force only lets git reuse the path of a worktree whose folder has been deleted.
    const source = exists ? ["--force", folder, branch] : ["-b", branch, folder, headOf(base)];
    await main.run("worktree", "add", ...source);
    return tree;
  }

  /** Returns false, and removes nothing, if the worktree has unmerged commits or files. */
  async function remove(tree: Worktree): Promise<boolean> {
    const main = gitIn(tree.repository);
    if (!(await main.isAncestor(headOf(tree.branch), headOf(tree.base)))) return false;
    const git = await open(tree);
    if (await git.run("status", "--porcelain", "--ignored", "--untracked-files=normal"))
      return false;
    await main.run("worktree", "remove", tree.folder);
    await main.run("branch", "-D", tree.branch);
    return true;
  }

  /** The branch's last commit, and a summary of its changes. */
  async function tipOf({ repository, base, branch }: Worktree) {
    const main = gitIn(repository);
    const commit = await main.run("rev-parse", headOf(branch));
    const range = `${headOf(base)}...${commit}`;
    return { commit, changes: await main.run("diff", "--stat=80", "--stat-count=40", range) };
  }

  return {
    repositoryOf,
    create,
    remove,
    tipOf,
    sync: async (tree: Worktree, message: string) => sync(await open(tree), tree.base, message),
    setAside: async (tree: Worktree, task: string) => setAside(await open(tree), tree, task),
    land: ({ repository, base }: Worktree, commit: string, message: string) =>
      land(gitIn(repository), reach, { base, commit, message }),
  };
}

/** Looks the worktree up in the main repository's records. Undefined if it is not there. */
export async function findWorktree(gitIn: GitIn, { repository, folder, branch }: Worktree) {
  // `write` recreates a deleted folder, and every other file in it would then seem deleted.
  if (!existsSync(join(folder, ".git"))) return undefined;
  const main = gitIn(repository);
  const common = await main.run("rev-parse", "--path-format=absolute", "--git-common-dir");
  for (const name of entriesOf(join(common, "worktrees"))) {
    const gitFolder = join(common, "worktrees", name);
    const pointer = join(gitFolder, "gitdir");
    if (!existsSync(pointer)) continue;
    const checkout = dirname(resolve(gitFolder, readFileSync(pointer, "utf8").trim()));
    if (realPath(checkout) === realPath(folder))
      return gitIn(folder, gitFolder, branch.replace("wt/", ""));
  }
  return undefined;
}

/** If the lead works in a subfolder of its repository, so does the teammate. */
export function sameFolderIn({ repository, folder }: Worktree, cwd: string): string {
  const inner = join(folder, relative(realPath(repository), realPath(cwd)));
  mkdirSync(inner, { recursive: true });
  return inner;
}
