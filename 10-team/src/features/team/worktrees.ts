// Each teammate edits a checkout of its own, on its own branch. Work moves only as commits, and the
// user's checkout is only ever fast-forwarded, which git refuses if it would touch their changes.
import { existsSync, lstatSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Reach } from "../../core/reach.ts";
import { entriesOf } from "../../lib/paths.ts";
import { realPath } from "../../lib/real-path.ts";
import { MIB } from "../../lib/text.ts";
import type { Git, Place } from "./git.ts";
import type { Worktree } from "./store.ts";

const MARKER = /^(<{7}|>{7})( |\r?$)/m;
const headOf = (branch: string) => `refs/heads/${branch}`;

export type Worktrees = ReturnType<typeof worktrees>;

export function worktrees(git: Git, reach: Reach) {
  /** Undefined outside a repository, and in a folder that the repository around it ignores. */
  async function repositoryOf(cwd: string): Promise<string | undefined> {
    const { code, out } = await git.attempt({ folder: cwd }, "rev-parse", "--show-toplevel");
    if (code !== 0) return undefined;
    const isTop = realPath(out) === realPath(cwd);
    return !isTop && (await git.holds({ folder: cwd }, "check-ignore", "-q", "."))
      ? undefined
      : out;
  }

  async function branchAt(repository: string): Promise<string | undefined> {
    const { code, out } = await git.attempt({ folder: repository }, "symbolic-ref", "-q", "HEAD");
    return code === 0 ? out.replace("refs/heads/", "") : undefined;
  }

  /** Undefined if git has no worktree there. */
  async function lookUp({ repository, folder, branch }: Worktree): Promise<Place | undefined> {
    const common = await git.run(
      { folder: repository },
      "rev-parse",
      "--path-format=absolute",
      "--git-common-dir",
    );
    const all = entriesOf(join(common, "worktrees")).map((name) => join(common, "worktrees", name));
    const isOurs = (own: string) =>
      existsSync(join(own, "gitdir")) &&
      realPath(dirname(resolve(own, readFileSync(join(own, "gitdir"), "utf8").trim()))) ===
        realPath(folder);
    // A write makes a deleted folder again, in which every other file would seem to be deleted.
    const gitFolder = existsSync(join(folder, ".git")) ? all.find(isOurs) : undefined;
    return gitFolder ? { folder, gitFolder, author: branch.replace("wt/", "") } : undefined;
  }

  async function placeOf(tree: Worktree): Promise<Place> {
    const place = await lookUp(tree);
    if (!place)
      throw new Error(
        `The worktree ${tree.folder} is gone. The lead can shut its teammate down and spawn it again, once anything left there is moved away.`,
      );
    await refuseSubmodules(place);
    if ((await git.attempt(place, "symbolic-ref", "-q", "HEAD")).out === headOf(tree.branch))
      return place;
    throw new Error(`${tree.folder} is not on its branch. Run: git switch ${tree.branch}`);
  }

  /** Git looks inside one that has been filled in, and would run what its own config says. */
  async function refuseSubmodules(place: Place): Promise<void> {
    const entries = await pathsFrom(place, "ls-files", "--stage");
    const paths = entries.flatMap((entry) => /^160000 [^\t]*\t(.*)/s.exec(entry)?.[1] ?? []);
    const filled = paths.find((path) => existsSync(join(place.folder, path, ".git")));
    if (filled) throw new Error(`${filled} is a submodule, which a teammate cannot use. Empty it.`);
  }

  /** `old` is the one that this teammate had before, whose work it takes up. */
  async function create(
    repository: string,
    folder: string,
    name: string,
    old?: Worktree,
  ): Promise<Worktree> {
    const main = { folder: repository };
    const base = await branchAt(repository);
    if (!base || !(await git.holds(main, "rev-parse", "-q", "--verify", headOf(base)))) {
      throw new Error(
        `${repository} is not on a branch with a commit, so there is nothing to work from.`,
      );
    }
    const tree = { repository, base, branch: `wt/${name}`, folder };
    if (await lookUp(tree)) return tree;
    const exists = await git.holds(main, "rev-parse", "-q", "--verify", headOf(tree.branch));
    if (exists && !old)
      throw new Error(
        `The branch ${tree.branch} exists, and is not this team's. Use another name.`,
      );
    mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
    // --force only lets it reuse a path whose folder has been deleted.
    const source = exists
      ? ["--force", folder, tree.branch]
      : ["-b", tree.branch, folder, headOf(base)];
    await git.run(main, "worktree", "add", ...source);
    return tree;
  }

  const pathsFrom = async (place: Place, command: string, ...args: string[]) =>
    (await git.run(place, command, "-z", ...args)).split("\0").filter(Boolean);
  const unmergedIn = (place: Place) => pathsFrom(place, "diff", "--name-only", "--diff-filter=U");

  function hasMarkers(file: string): boolean {
    const stats = statSync(file, { throwIfNoEntry: false });
    return Boolean(
      stats?.isFile() && stats.size < 20 * MIB && MARKER.test(readFileSync(file, "latin1")),
    );
  }

  async function unresolvedIn(place: Place): Promise<string[]> {
    const fileOf = (path: string) => join(place.folder, path);
    // Against both sides, so that `git add` on a file with markers in it does not get it past.
    const changed = (side: string) => pathsFrom(place, "diff", "--name-only", side);
    const theirs = new Set(await changed("MERGE_HEAD"));
    const marked = (await changed("HEAD")).filter(
      (path) => theirs.has(path) && hasMarkers(fileOf(path)),
    );

    // A binary or deleted file gets no markers. To commit it as it lies would undo the other side.
    const began = statSync(
      await git.run(place, "rev-parse", "--path-format=absolute", "--git-path", "MERGE_HEAD"),
    );
    const untouched = (await unmergedIn(place)).filter((path) => {
      const stats = lstatSync(fileOf(path), { throwIfNoEntry: false });
      return stats && stats.ctimeMs <= began.ctimeMs;
    });
    return [...new Set([...marked, ...untouched])];
  }

  /** Commits all that is there, and then merges the user's branch in. Returns the files that conflict. */
  async function sync(tree: Worktree, message: string): Promise<string[]> {
    const place = await placeOf(tree);
    const isMerging = await git.holds(place, "rev-parse", "-q", "--verify", "MERGE_HEAD");
    const left = isMerging ? await unresolvedIn(place) : [];
    if (left.length > 0) return left;
    const added = await pathsFrom(place, "ls-files", "--others", "--exclude-standard");
    const nested = added.find((path) => path.endsWith("/"));
    if (nested) {
      throw new Error(
        `${nested} is a git repository of its own, so its files would be left out. Delete its .git, or ignore it.`,
      );
    }
    await git.run(place, "add", "--all");
    if (isMerging || !(await git.holds(place, "diff", "--cached", "--quiet"))) {
      await git.run(place, "commit", "--no-verify", "--cleanup=whitespace", `--message=${message}`);
    }

    const { code, error } = await git.attempt(
      place,
      "merge",
      "--ff",
      "--no-edit",
      "--no-overwrite-ignore",
      headOf(tree.base),
    );
    const conflicts = code === 0 ? [] : await unmergedIn(place);
    if (code !== 0 && conflicts.length === 0)
      throw new Error(`${tree.base} could not be merged in. ${error}`);
    return conflicts;
  }

  async function tipOf({ repository, base, branch }: Worktree) {
    const main = { folder: repository };
    const commit = await git.run(main, "rev-parse", headOf(branch));
    return {
      commit,
      changes: await git.run(
        main,
        "diff",
        "--stat=80",
        "--stat-count=40",
        `${headOf(base)}...${commit}`,
      ),
    };
  }

  /** Merges a commit into the user's branch. False, with nothing changed, if it conflicts. */
  async function land(
    { repository, base }: Worktree,
    commit: string,
    message: string,
  ): Promise<boolean> {
    const main = { folder: repository };
    if (await git.holds(main, "merge-base", "--is-ancestor", commit, headOf(base))) return true;
    if ((await branchAt(repository)) !== base) {
      throw new Error(
        `Not merged: ${repository} is no longer on ${base}. Ask the user to switch back.`,
      );
    }
    // The merge is made in git's store alone, so a conflict never reaches the user's files.
    const head = await git.run(main, "rev-parse", "HEAD");
    const merged = await git.attempt(
      main,
      "merge-tree",
      "--write-tree",
      "--no-messages",
      head,
      commit,
    );
    if (merged.code === 1) return false;
    if (merged.code !== 0)
      throw new Error(`Not merged. This needs git 2.38 or later. ${merged.error}`);
    // A workspace may lie in the project, and a worktree's copy of it is not hidden from the tools.
    const isHidden = reach.hiding();
    const changes = await pathsFrom(main, "diff", "--name-only", "--no-renames", head, merged.out);
    const hidden = changes.find((path) => isHidden(join(repository, path)));
    if (hidden) {
      throw new Error(
        `Not merged: ${hidden} is private to the owner. Send the task back, to have that change undone.`,
      );
    }
    const result = await git.run(
      main,
      "commit-tree",
      merged.out,
      "-p",
      head,
      "-p",
      commit,
      "-m",
      message,
    );
    const { code, error } = await git.attempt(
      main,
      "merge",
      "--ff-only",
      "--no-autostash",
      "--no-overwrite-ignore",
      result,
    );
    if (code === 0) return true;
    throw new Error(
      `Not merged, as the user's own changes are in the way. Tell them, and leave those alone.\n${error}`,
    );
  }

  /** False, with nothing removed, if it holds anything that the user's branch does not. */
  async function remove(tree: Worktree): Promise<boolean> {
    const main = { folder: tree.repository };
    if (
      !(await git.holds(
        main,
        "merge-base",
        "--is-ancestor",
        headOf(tree.branch),
        headOf(tree.base),
      ))
    )
      return false;
    const place = await placeOf(tree);
    if (await git.run(place, "status", "--porcelain", "--ignored", "--untracked-files=normal"))
      return false;
    await git.run(main, "worktree", "remove", tree.folder);
    await git.run(main, "branch", "-D", tree.branch);
    return true;
  }

  return { repositoryOf, create, sync, tipOf, land, remove };
}

/** The lead may be in a subfolder of its repository, and then so is the teammate. */
export function sameFolderIn({ repository, folder }: Worktree, cwd: string): string {
  const inner = join(folder, relative(realPath(repository), realPath(cwd)));
  mkdirSync(inner, { recursive: true });
  return inner;
}
