// What becomes of a teammate's work when its task is dropped, or when the workspace is restored.
// Needs: backup

import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { members } from "../member.ts";
import { teamStore } from "../store.ts";
import { gitIn, repository, teamApi } from "./team.ts";

const claim = (task_id) => call("claim_task", { story: "s", task_id });
const submit = (task_id) => call("task_submit", { story: "s", task_id });
const update = (id, change) => call("task_update", { story: "s", tasks: [{ id, ...change }] });
const shell = (command) => call("bash", { command });
const read = (...path) => fs.readFileSync(join(...path), "utf8");

/** A lead with the teammate ann and the tasks 1 and 2. Each step is a `chat` of its own. */
async function project({ cwd, git } = repository(), workspace = folder()) {
  const parts = { lead: [], ann: [] };
  const api = await teamApi(parts);
  const team = { cwd, git, api, workspace, lead, ann };
  async function lead(...calls) {
    parts.lead.push(calls);
    await chat(["Go"], { ...api, workspace: team.workspace, args: ["--cwd", cwd, "--yes"] });
  }
  async function ann(...calls) {
    parts.ann.push(calls);
    await lead(call("team_send", { to: "ann", content: "Go on" }));
  }
  await lead(
    call("task_create", { tasks: [{ id: "s", title: "Story" }] }),
    call("task_create", { story: "s", tasks: ["1", "2"].map((id) => ({ id, title: id })) }),
    call("team_spawn", { name: "ann", prompt: "Wait." }),
  );
  return team;
}

const treeIn = (workspace) => fs.globSync(join(workspace, ".worktrees/*/ann"))[0];

async function finishSecond({ ann, lead, git }) {
  await ann(claim("2"), shell("echo 2 > two.txt"), submit("2"));
  await lead(update("2", { status: "completed" }));
  return git("diff", "--name-only", "main~1", "main");
}

describe("the work on a task that was taken from a teammate", () => {
  const failed = update("1", { status: "failed" });
  test.each([
    ["failed", [failed]],
    ["removed", [failed, call("task_remove", { story: "s", task_ids: ["1"] })]],
    [
      "sent back, and given to another",
      [{ status: "in_progress" }, { status: "pending" }, { owner: "lead" }].map((change) =>
        update("1", change),
      ),
    ],
  ])(
    "%s: is set aside, with its later edits, and is not merged with the next",
    async (_, calls) => {
      const team = await project();
      await team.ann(claim("1"), shell("echo 1 > one.txt"), submit("1"));
      await team.lead(...calls);
      await team.ann(shell("echo late > late.txt"));
      expect(await finishSecond(team)).toBe("two.txt");

      const branch = /set aside, unmerged, on (\S+)\./.exec(team.api.heard("lead"))[1];
      expect(team.git("show", `${branch}:one.txt`, `${branch}:late.txt`)).toBe("1\nlate");
    },
  );

  test("is set aside in mid-conflict, with what it ignored, and after a new start", async () => {
    const team = await project();
    await team.ann(claim("1"), shell("echo ann | tee shared.txt hidden; echo hidden > .gitignore"));
    put(team.cwd, { "shared.txt": "user\n" });
    team.git("commit", "-qam", "Mine");
    await team.ann(submit("1"));
    expect(team.api.heard("ann")).toContain("conflict");
    await team.lead(failed, call("team_send", { to: "ann", content: "Bye", type: "shutdown" }));
    await team.lead(call("team_spawn", { name: "ann", prompt: "Wait." }));
    expect(await finishSecond(team)).toBe("two.txt");
    expect(team.git("log", "--branches=wt-aside", "--name-only", "--format=")).toContain("hidden");
  });

  test("does not take the next task's with it, when the failed task is reopened", async () => {
    const team = await project();
    await team.ann(claim("1"));
    await team.lead(failed);
    await team.ann(claim("2"), shell("echo 2 > two.txt"), submit("2"));
    await team.lead(update("1", { status: "pending" }), update("2", { status: "in_progress" }));
    await team.ann(submit("2"));
    await team.lead(update("2", { status: "completed" }));
    await team.ann(shell("echo 1 > one.txt"), claim("1"), submit("1"));
    await team.lead(update("1", { status: "completed" }));
    expect(team.git("show", "main:one.txt", "main:two.txt")).toBe("1\n2");
    expect(team.git("branch", "--list", "wt-aside/*")).toBe("");
  });
});

test("work for a teammate that has been stopped is cancelled, and so is its subagents'", async () => {
  const { workspace, cwd, api, lead } = await project();
  const teams = teamStore(join(workspace, ".state/teams"));
  const { whyCancelled } = members(teams).feature;
  const team = teams.read(teams.ids()[0]);
  const { from } = team.members[0];
  const subagent = { ...from, delegate: { ...from.delegate, member: undefined } };
  const reasons = () => [team.lead, from, subagent].map(whyCancelled);
  expect(reasons()).toEqual([undefined, undefined, undefined]);

  await chat(["/team stop"], { ...api, workspace, args: ["--cwd", cwd] });
  const stopped = "The teammate ann has been stopped.";
  expect(reasons()).toEqual([undefined, stopped, stopped]);
  await lead(call("team_spawn", { name: "ann", prompt: "Wait." }));
  expect(reasons()).toEqual([undefined, stopped, stopped]);
});

describe("a backup", () => {
  const brine = (workspace, ...args) => chat([], { workspace, args });

  async function savedAtWork(...where) {
    const team = await project(...where);
    await team.ann(claim("1"), shell("echo 1 > one.txt; echo built > .gitignore"), submit("1"));
    await team.lead(update("1", { status: "in_progress" }));
    const edits = "echo edit >> shared.txt; rm mine.txt; mkdir new; echo new > 'new/ä b'";
    await team.ann(shell(`${edits}; ln -s nowhere link; touch built`));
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

    team.workspace = folder();
    const { stdout } = await brine(team.workspace, "restore", team.archive);
    expect(stdout).toContain("on wt/ann.");
    expectWorkIn(treeIn(team.workspace));
    await team.ann(shell("echo more > more.txt"), submit("1"));
    await team.lead(update("1", { status: "completed" }));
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

  test("names what it leaves out, and --no-secrets takes out a webhook's address", async () => {
    const elsewhere = folder({ "keys.json": "[]", "deploys/a": "" });
    const collections = { deploys: { path: join(elsewhere, "deploys") } };
    const workspace = folder({
      "config.user.yaml": "approvals:\n  webhook: https://hooks.example/T1/abc",
      ".env": `KEYS_FILE_PATH=${elsewhere}/keys.json`,
      ".logs/brine.log": "",
      ".state/packages/kit/a": "",
      ".state/collections.json": JSON.stringify({ version: 1, collections }),
    });
    const { stdout } = await brine(workspace, "backup", folder(), "--no-secrets");
    expect(stdout).toMatch(/Left out: .*keys\.json; .*deploys; the logs; installed packages/);
    expect(stdout).toContain("set these in .env: WEBHOOK_1");
  });
});
