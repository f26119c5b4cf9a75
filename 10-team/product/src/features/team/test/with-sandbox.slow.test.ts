// Needs: sandbox, backup

// The team's git in the real sandbox, on repositories as a sandboxed command could leave them.

import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { startCommand } from "../../../base/shell/command.ts";
import { Reach } from "../../../core/reach.ts";
import sandboxFeature from "../../sandbox/index.ts";
import { board } from "./board.ts";
import { gitIn, repository } from "./team.ts";

const canRun = process.platform === "linux" && ["bwrap", "git"].every((name) => has(name));
const read = (...path) => fs.readFileSync(join(...path), "utf8");
const COMMIT = "git add . && git -c user.name=A -c user.email=a@a.test commit -qm A";
const ONLY_READ = { allow_hosts: [], only_read: [] };

/** A team with one task. `bash` runs a command in the sandbox, and `spawn` starts ann. */
async function sandboxed(cwd, { setting = true, workspace = folder(), ...more } = {}) {
  const env = { PATH: process.env.PATH, HOME: folder(), ...more.env };
  const reach = new Reach(workspace, [], () => []);
  const hooks = sandboxFeature.start({ config: { sandbox: setting }, reach, workspace, cwd });
  const team = board(cwd, workspace, { others: [hooks], env });
  await team.create(undefined, ["s"]);
  await team.create("s", ["a"]);

  async function bash(command, where = cwd) {
    const place = { cwd: where, env };
    const start = await hooks.sandbox.enclose(startCommand, place);
    const limits = { output_lines: 20, output_bytes: 2000 };
    const running = start(command, { ...place, seconds: 60, limits });
    await running.ended;
    return running.report();
  }
  /** Ann does the task with a command. Returns what the lead is told when it accepts the task. */
  async function work(command) {
    await team.claim("a", "ann");
    team.shell("ann", command);
    const submitted = await team.submit("a", "ann");
    return submitted.startsWith("Refused") ? submitted : team.set("a", { status: "completed" });
  }
  const spawn = () => team.use("team_spawn", { name: "ann", prompt: "Go" });
  return { ...team, bash, work, spawn };
}

describe.runIf(canRun)("what a sandboxed command has written", () => {
  test("runs no filter outside the sandbox, from spawn to backup and restore", async () => {
    const [cwd, marks] = [folder(), folder()];
    const { bash, spawn, work, shell, workspace } = await sandboxed(cwd);
    await bash(`git init -q && echo '*.txt filter=x' > .gitattributes && echo 1 > a.txt && ${COMMIT}
      for way in clean smudge; do
        git config filter.x.$way "touch ${marks}/ran ${cwd}/.git/ran-inside; cat"
      done`);
    await spawn();
    expect(await work("echo 2 > a.txt")).toContain("completed");

    put(workspace, { "config.user.yaml": "sandbox: true" });
    shell("ann", "echo 3 > a.txt; echo b > b; git -c filter.x.clean=cat add b");
    shell("ann", "git -c filter.x.clean=cat -c user.name=A -c user.email=a@a.test commit -qm B");
    const [archive, restored] = [join(folder(), "saved.tar.gz"), folder()];
    await chat([], { workspace, args: ["backup", archive] });
    const { stdout } = await chat([], { workspace: restored, args: ["restore", archive] });
    const tree = /back in (\S+),/.exec(stdout)?.[1] ?? stdout;
    expect([read(cwd, "a.txt"), read(tree, "a.txt"), read(tree, "b")].join("")).toBe("2\n3\nb\n");
    expect([fs.readdirSync(marks), read(cwd, ".git/ran-inside")]).toEqual([[], ""]);
  });

  test("sends no write of git's through a link in .git", async () => {
    const [{ cwd }, outside] = [repository(), folder({ notes: "mine\n" })];
    const { bash, spawn, work } = await sandboxed(cwd);
    await spawn();
    expect(await bash(`ln -sf ${outside}/notes .git/logs/HEAD`)).toBe("[Exit code 0]");
    await work("echo 2 > a.txt");
    expect(read(outside, "notes")).toBe("mine\n");
  });

  test.each([
    ["a .git file", (other) => `echo 'gitdir: ${other}/.git' > .git`, "does not point back"],
    ["a .git link", (other) => `ln -s ${other}/.git .git`, "does not point back"],
    ["core.worktree", (other) => `git init -q; git config core.worktree ${other}`, "not followed"],
    [
      "commondir",
      (other) => `git init -qb main; echo ${other}/.git > .git/commondir`,
      /Refused|no worktree/,
    ],
    [
      "a bare layout",
      (other) =>
        `git init -q --bare; git config core.bare false; git config core.worktree ${other}`,
      "no worktree",
    ],
  ])("does not lead git to another repository with %s", async (_, command, answer) => {
    const other = repository();
    const { bash, spawn } = await sandboxed(folder());
    await bash(command(other.cwd));
    expect(await spawn()).toMatch(answer);
    expect(other.git("branch")).toBe("* main");
  });

  test("is not run from PATH, as git or as the sandbox itself", async () => {
    const [{ cwd }, marks] = [repository(), folder()];
    const env = { PATH: join(cwd, "bin") + delimiter + process.env.PATH };
    const { bash, spawn, member } = await sandboxed(cwd, { env });
    await bash(`mkdir bin; for name in git bwrap; do
      printf '#!/bin/sh\\ntouch ${marks}/ran\\nexec %s "$@"' $(which $name) > bin/$name
      chmod +x bin/$name
    done`);
    await spawn();
    expect(await bash("true", member("ann").worktree.folder)).toBe("[Exit code 0]");
    expect(fs.readdirSync(marks)).toEqual([]);
  });

  test("cannot replace a teammate's folder, in a workspace inside the project", async () => {
    const { cwd } = repository({ ".gitignore": "ws", "ws/.env": "" });
    const { bash, spawn, work, member } = await sandboxed(cwd, { workspace: join(cwd, "ws") });
    await spawn();
    expect(await bash(`mv ${member("ann").worktree.folder}{,-old}`)).toContain("Read-only");
    expect(await work("echo 2 > a.txt")).toContain("completed");
  });
});

describe.runIf(canRun)("the user's own repository, with the sandbox on", () => {
  const FILES = { ".gitignore": "scratch", "src/a.txt": "1\n", "scratch/a": "" };
  const layouts = {
    "its root": ({ cwd }) => cwd,
    "a subfolder": ({ cwd }) => join(cwd, "src"),
    "a linked worktree": ({ git }) => {
      const linked = folder();
      git("worktree", "add", "-qb", "side", linked);
      return linked;
    },
    "a submodule": ({ cwd }) => {
      const outer = repository();
      outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", cwd, "sub");
      return join(outer.cwd, "sub");
    },
  };

  test.each(Object.keys(layouts))("is worked on from %s", async (layout) => {
    const cwd = layouts[layout](repository(FILES));
    const { spawn, work, command, member } = await sandboxed(cwd, { setting: ONLY_READ });
    expect(await spawn()).toContain("wt/ann");
    const tree = member("ann").worktree.folder;
    expect(await work("echo 2 > new.txt")).toContain("completed");
    await command("team", "stop");
    const git = gitIn(cwd);
    const left = [git("status", "-s"), git("branch", "--list", "wt/*"), fs.existsSync(tree)];
    expect([read(cwd, "new.txt"), ...left]).toEqual(["2\n", "", "", false]);
  });

  test("gives no worktree in a folder that it ignores", async () => {
    const cwd = join(repository(FILES).cwd, "scratch");
    expect(await (await sandboxed(cwd, { setting: ONLY_READ })).spawn()).toContain("no worktree");
  });

  test("is not merged at all if a change is outside the working folder", async () => {
    const { cwd } = repository(FILES);
    const { spawn, work } = await sandboxed(join(cwd, "src"));
    await spawn();
    expect(await work("echo 2 | tee a.txt ../top.txt")).toContain("does not let git change");
    expect(read(cwd, "src/a.txt")).toBe("1\n");
  });

  test.each([true, ONLY_READ])("keeps global filters and ignores under %j", async (setting) => {
    const { cwd, git } = repository({ ".gitattributes": "*.txt filter=upper", "old.txt": "A\n" });
    const HOME = folder({
      ".gitconfig": '[filter "upper"]\nclean = tr a-z A-Z\n',
      ".config/git/ignore": "local",
    });
    const { spawn, work } = await sandboxed(cwd, { setting, env: { HOME } });
    await spawn();
    await work("echo quiet | tee new.txt local");
    expect(git("show", "main:new.txt")).toBe("QUIET");
    expect(git("ls-files", "local")).toBe("");
  });

  test.each([
    ["its key", { ".gitconfig": '[filter "seal"]\nclean = cat ~/.gnupg/key', ".gnupg/key": "k" }],
    [
      "its config",
      {
        ".gitconfig": "[include]\npath = .gnupg/git",
        ".gnupg/git": '[filter "seal"]\nclean = rev\nsmudge = rev\nrequired = true',
      },
    ],
  ])("commits nothing unfiltered if the sandbox hides from a filter %s", async (_, home) => {
    const { cwd, git } = repository({ ".gitattributes": "secret filter=seal" });
    const { spawn, work } = await sandboxed(cwd, { env: { HOME: folder(home) } });
    await spawn();
    expect(await work("echo plain > secret")).toMatch(/in the sandbox.*filter 'seal' failed/s);
    expect(git("log", "--all", "--format=%s")).toBe("Start");
  });

  test("says why if all of .git is read-only, and a failed checkout leaves nothing", async () => {
    const { cwd, git } = repository({ ".gitattributes": "a filter=x", a: "" });
    const { spawn } = await sandboxed(cwd);
    fs.rmSync(join(cwd, ".git/hooks"), { recursive: true });
    expect(await spawn()).toContain("`hooks` to exist");
    fs.mkdirSync(join(cwd, ".git/hooks"));
    git("config", "filter.x.smudge", "false");
    expect(await spawn()).toContain("smudge filter x failed");
    git("config", "filter.x.smudge", "cat");
    expect(await spawn()).toContain("has started");
  });
});
