// Needs: backup

import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat, eventually, KEYS, terminal } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { board, started } from "./board.ts";
import { gitIn, repository, teamApi } from "./team.ts";

const read = (...path) => fs.readFileSync(join(...path), "utf8");
const treeIn = (workspace) => fs.globSync(join(workspace, ".worktrees/*/ann"))[0];

describe("a backup", () => {
  const brine = (workspace, ...args) => chat([], { workspace, args });

  /** Saves a team in which ann has one commit, and edits of every kind that are not committed. */
  async function savedAtWork({ cwd, git } = repository(), workspace = folder()) {
    put(workspace, { "config.user.yaml": "" });
    const team = { git, ...(await started(cwd, ["ann"], workspace)) };
    await team.claim("a", "ann");
    team.shell(
      "ann",
      `echo 1 > one.txt; echo built > .gitignore
      git add .; git -c user.name=A -c user.email=a@b commit -qm One
      echo edit >> shared.txt; rm mine.txt; mkdir new; echo new > 'new/ä b'
      ln -s nowhere link; touch built`,
    );
    const archive = join(folder(), "saved.tar.gz");
    const { code, stdout } = await brine(team.workspace, "backup", archive);
    expect(code).toBe(0);
    expect(stdout).toMatch(/ann's unmerged work .* except what git ignores there: built\./);
    return Object.assign(team, { archive });
  }

  function expectWorkIn(tree) {
    const texts = ["one.txt", "shared.txt", "new/ä b"].map((path) => read(tree, path));
    expect(texts).toEqual(["1\n", "one\nedit\n", "new\n"]);
    expect(gitIn(tree)("status", "--porcelain")).toBe(
      " D mine.txt\n M shared.txt\n?? link\n?? new/",
    );
  }

  test("gives a teammate's work back in a new clone, and the task can be finished", async () => {
    const team = await savedAtWork();
    const clone = folder();
    team.git("clone", "-q", "--no-local", "--single-branch", ".", clone);
    for (const lost of [team.workspace, team.cwd]) fs.rmSync(lost, { recursive: true });
    fs.renameSync(clone, team.cwd);

    const { workspace, shell, submit, set } = board(team.cwd);
    expect((await brine(workspace, "restore", team.archive)).stdout).toContain("on wt/ann.");
    expectWorkIn(treeIn(workspace));
    shell("ann", "echo more > more.txt");
    await submit("a", "ann");
    await set("a", { status: "completed" });
    expect(team.git("show", "main:one.txt", "main:more.txt")).toBe("1\nmore");
  });

  test("gives it back beside the first workspace, and in place of a deleted worktree", async () => {
    const { workspace, archive } = await savedAtWork();
    const second = folder();
    expect((await brine(second, "restore", archive)).stdout).toContain("on wt/ann-2.");
    expectWorkIn(treeIn(second));
    expect((await brine(workspace, "restore", archive)).stdout).toContain("is up to date");

    fs.rmSync(join(workspace, ".worktrees"), { recursive: true });
    expect((await brine(workspace, "restore", archive)).stdout).toContain("on wt/ann.");
    expectWorkIn(treeIn(workspace));
  });

  test("gives it back with a repository that is in the workspace", async () => {
    const workspace = folder();
    const cwd = join(workspace, "files");
    fs.cpSync(repository().cwd, cwd, { recursive: true });
    const { archive } = await savedAtWork({ cwd, git: gitIn(cwd) }, workspace);
    fs.rmSync(workspace, { recursive: true });
    const second = folder();
    await brine(second, "restore", archive);
    expectWorkIn(treeIn(second));
  });

  test("gives it back as files if the worktree has changed, or the repository is gone", async () => {
    const { workspace, archive, cwd } = await savedAtWork();
    put(treeIn(workspace), { "shared.txt": "later" });
    expect((await brine(workspace, "restore", archive)).stdout).toContain("has changed since");
    expect(read(treeIn(workspace), "shared.txt")).toBe("later");
    expect(read(workspace, "restored-work/ann/files/shared.txt")).toBe("one\nedit\n");

    fs.rmSync(cwd, { recursive: true });
    const [second, later] = [folder(), join(folder(), "later.tar.gz")];
    expect((await brine(workspace, "backup", later)).code).toBe(0);
    expect((await brine(second, "restore", later)).stdout).toContain("restored-work/ann+");
    expect(read(second, "restored-work/ann+/files/one.txt")).toBe("1\n");
  });

  test("of version 1 gives back the work that it holds", async () => {
    const workspace = folder();
    await brine(workspace, "restore", join(FIXTURES, "backup-v1-work.tar.gz"));
    expectWorkIn(treeIn(workspace));
  });
});

test("a restore leaves worktrees as they are, and does not run a team's old mail again", async () => {
  const { cwd } = repository();
  const api = await teamApi({
    lead: [[call("team_spawn", { name: "ann", prompt: "Begin." })]],
    ann: [heldReply()],
  });
  const first = await terminal({ ...api, args: ["--cwd", cwd] });
  const { workspace } = first;
  await first.say("Go");
  await eventually(() => api.requestsOf("ann").length).toBe(1);
  first.press(KEYS.ctrlD);
  await first.exit;
  const archive = join(folder(), "a.tar.gz");
  await chat([], { workspace, args: ["backup", archive] });
  const [tree] = fs.globSync(join(workspace, ".worktrees/*/ann"));
  put(tree, { "shared.txt": "later" });

  expect((await chat([], { workspace, args: ["restore", archive] })).code).toBe(0);
  expect.soft(fs.readFileSync(join(tree, "shared.txt"), "utf8")).toBe("later");
  await chat(["Well?"], { ...api, workspace, args: ["--cwd", cwd, "-c"] });
  expect(api.requestsOf("ann")).toHaveLength(1);
});
