import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { NAME } from "../../../lib/name.ts";
import { teamStore } from "../store.ts";
import { board, started } from "./board.ts";
import { gitIn, repository } from "./team.ts";

test.each([
  ["a cycle", (b) => b.set("a", { blocked_by: ["c"] }), "a waits for c waits for a"],
  ["a cycle in one batch", (b) => b.create("s", ["x", "y"], ["y", "x"]), "cycle"],
  ["an edge to nowhere", (b) => b.create("s", ["x"], ["y", "z"]), "the task z"],
  ["an id twice", (b) => b.create("s", ["x"], ["a"]), "already"],
  ["a bad id", (b) => b.create("s", ["../x"]), "letters, digits"],
  ["an unknown story", (b) => b.create("t", ["x"]), 'no story "t"'],
  [
    "a skipped state",
    (b) => b.set("a", { status: "completed" }),
    "is pending, and cannot become completed",
  ],
  ["a blocked claim", (b) => b.claim("c", "ann"), "waiting for a and b"],
  ["an unknown owner", (b) => b.set("a", { owner: "anne" }), 'Did you mean "ann"'],
  ["another's task", (b) => b.submit("a", "ann"), "not yours"],
  [
    "removing what is waited for",
    (b) => b.use("task_remove", { story: "s", task_ids: ["a"] }),
    "c would wait",
  ],
])("%s is refused, and changes nothing", async (_, act, cause) => {
  const made = await started();
  const before = made.state();
  expect(await act(made)).toMatch(new RegExp(`^Refused: .*${cause}`));
  expect(made.state()).toEqual(before);
});

test("a teammate can read the board, and one task with its story's description", async () => {
  const { use } = await started();
  await use("task_create", { tasks: [{ id: "t", title: "Tea", description: "For four." }] });
  const task = { id: "x", title: "Boil", description: "Use the big kettle." };
  await use("task_create", { story: "t", tasks: [task] });
  expect(await use("task_board_overview", {}, "ann")).toMatch(
    /c +Do c \[waits for a.*b\]\nt: Tea \(0 of 1 done\)\n +x +Boil \[ready\]$/,
  );
  const detail = (task_id) => use("task_board_detail", { story: "t", task_id }, "ann");
  expect(await detail("x")).toBe("t/x: Boil [ready]\nThe story: For four.\nUse the big kettle.");
  expect(await detail("y")).toMatch(/^Refused: .*"y"/);
});

test("when a story is finished, one that depends on it becomes ready, and new ones can depend on it", async () => {
  const { create, set, claim, command, letters } = await started();
  await create(undefined, ["t", "s"]);
  await create("t", ["x"]);
  expect(await command("board")).toMatch(/x +Do x \[waits for the story s\]/);
  for (const id of "abc") {
    await claim(id);
    await set(id, { status: "completed" });
  }
  expect(letters.at(-1)).toContain("Ready to claim: t/x.");
  expect(await create(undefined, ["u", "s"])).toBe("Added u.");
  expect(await command("board")).toBe(
    "s: Do s (3 of 3 done)\nt: Do t (0 of 1 done)\n  x  Do x [ready]\nu: Do u (0 of 0 done)",
  );
});

test("any operations, made at once, keep the graph acyclic, claims exclusive and moves legal", async () => {
  const LEGAL =
    "pending>in_progress pending>failed in_progress>in_review in_progress>completed in_progress>failed in_progress>pending in_review>completed in_review>in_progress in_review>failed failed>pending";
  const id = fc.constantFrom(..."abcd");
  const who = fc.constantFrom("lead", "ann", "bob");
  const status = fc.constantFrom("pending", "in_progress", "in_review", "completed", "failed");
  const operation = fc.oneof(
    { weight: 3, arbitrary: fc.tuple(fc.constant("claim"), id, who) },
    fc.tuple(fc.constant("submit"), id, who),
    { weight: 2, arbitrary: fc.tuple(fc.constant("set"), id, fc.record({ status })) },
    fc.tuple(fc.constant("set"), id, fc.record({ blocked_by: fc.array(id, { maxLength: 2 }) })),
    fc.tuple(fc.constant("create"), fc.constant("s"), fc.array(id, { minLength: 1, maxLength: 2 })),
    fc.tuple(
      fc.constant("use"),
      fc.constant("task_remove"),
      id.map((id) => ({ story: "s", task_ids: [id] })),
    ),
  );
  const moves = new Set();
  const property = fc.asyncProperty(
    fc.array(operation, { minLength: 30, maxLength: 40 }),
    async (operations) => {
      const made = await started();
      let before = made.state().stories[0].tasks;
      // Each is looked at as it ends, which is before the next can have written.
      const checked = operations.map(async ([name, ...args]) => {
        const result = await made[name](...args);
        const tasks = made.state().stories[0].tasks;
        const byId = new Map(tasks.map((task) => [task.id, task]));
        const depth = (task, left = 5) =>
          left > 0 && task.blocked_by.every((id) => depth(byId.get(id), left - 1));
        expect(tasks.every((task) => depth(task))).toBe(true);
        if (result.startsWith("Refused")) expect(tasks).toEqual(before);
        else if (name === "claim") expect(byId.get(args[0]).owner).toBe(args[1]);
        for (const old of before.filter(({ id }) => byId.has(id))) {
          const { status, owner, blocked_by } = byId.get(old.id);
          if (status !== old.status) moves.add(`${old.status}>${status}`);
          if (old.owner && owner) expect(owner).toBe(old.owner);
          if (old.status === "pending" && owner)
            expect(blocked_by.filter((id) => byId.get(id).status !== "completed")).toEqual([]);
        }
        before = tasks;
      });
      await Promise.all(checked);
    },
  );
  await fc.assert(property, { seed: 10, numRuns: 25 });
  expect(LEGAL.split(" ")).toEqual(expect.arrayContaining([...moves]));
  expect(moves.size).toBeGreaterThan(7);
}, 30_000);

test("of two processes that claim one task at once, one wins", async () => {
  const first = await started();
  const second = board(first.cwd, first.workspace);
  const results = await Promise.all([first.claim("a", "ann"), second.claim("a", "bob")]);
  expect(results.filter((result) => result.includes("is yours"))).toHaveLength(1);
});

describe("in a git project", () => {
  const read = (...path) => readFileSync(join(...path), "utf8");

  test("a conflict is named and left for its teammate, and never reaches the user's files", async () => {
    const { cwd, git } = repository();
    const { claim, submit, set, folderOf, letters } = await started(cwd);
    put(cwd, { "mine.txt": "staged\n", "new.txt": "untracked\n" });
    git("add", "mine.txt");
    const status = git("status", "--porcelain");
    for (const [id, name] of [
      ["a", "ann"],
      ["b", "bob"],
    ]) {
      await claim(id, name);
      put(folderOf(name), { "shared.txt": `${name}\n` });
      expect(await submit(id, name)).toContain("shared.txt | 2");
    }
    await set("a", { status: "completed" });
    expect(await set("b", { status: "completed" })).toMatch(/back with bob.*conflict.*shared\.txt/);
    expect([read(cwd, "shared.txt"), letters.at(-1)]).toEqual([
      "ann\n",
      expect.stringContaining("shared.txt"),
    ]);
    gitIn(folderOf("bob"))("add", ".");
    expect(await submit("b", "bob")).toMatch(/^Refused.*shared\.txt/);

    put(folderOf("bob"), { "shared.txt": "ann\nbob\n" });
    await submit("b", "bob");
    await set("b", { status: "completed" });
    expect([git("show", "main:shared.txt"), git("status", "--porcelain")]).toEqual([
      "ann\nbob",
      status,
    ]);
    await claim("c", "ann");
    expect(read(folderOf("ann"), "shared.txt")).toBe("ann\nbob\n");
  });

  test.each([
    ["a binary file", (cwd) => put(cwd, { "shared.txt": "\0theirs" })],
    ["a deleted file", (cwd) => rmSync(join(cwd, "shared.txt"))],
  ])("a conflict in %s has no markers, and still has to be resolved", async (_, change) => {
    const { cwd, git } = repository();
    const { claim, submit, folderOf } = await started(cwd, ["ann"]);
    await claim("a", "ann");
    put(folderOf("ann"), { "shared.txt": "\0ann" });
    change(cwd);
    git("commit", "-qam", "Theirs");
    for (const _try of [1, 2]) expect(await submit("a", "ann")).toMatch(/^Refused.*shared\.txt/);
    utimesSync(join(folderOf("ann"), "shared.txt"), new Date(), new Date());
    expect(await submit("a", "ann")).toContain("ready for review");
  });

  test("a repository inside a worktree is not handed in as an empty link", async () => {
    const { claim, submit, folderOf } = await started(repository().cwd, ["ann"]);
    await claim("a", "ann");
    cpSync(repository().cwd, join(folderOf("ann"), "app"), { recursive: true });
    expect(await submit("a", "ann")).toMatch(/^Refused: app\/ is a git repository/);
    rmSync(join(folderOf("ann"), "app/.git"), { recursive: true });
    expect(await submit("a", "ann")).toContain("app/mine.txt");
  });

  test("a worktree that was deleted is not handed in as the deletion of every file", async () => {
    const { use, claim, submit, folderOf, command } = await started(repository().cwd, ["ann"]);
    await claim("a", "ann");
    rmSync(folderOf("ann"), { recursive: true });
    put(folderOf("ann"), { "a.txt": "a" });
    expect(await submit("a", "ann")).toMatch(/^Refused.*is gone/);

    await command("team", "stop");
    rmSync(folderOf("ann"), { recursive: true });
    await use("team_spawn", { name: "ann", prompt: "Again" });
    expect(read(folderOf("ann"), "mine.txt")).toBe("mine\n");
  });

  test("uncommitted work outlives its task and its teammate, and only an empty worktree is removed", async () => {
    const { cwd, git } = repository();
    const { use, claim, submit, set, folderOf, command } = await started(cwd);
    const [ann, bob] = [folderOf("ann"), folderOf("bob")];
    await claim("a", "ann");
    put(ann, { "a.txt": "a" });
    expect(await set("a", { status: "completed" })).toContain("has not been handed in");
    expect(await claim("b", "ann")).toContain("One task at a time");
    await submit("a", "ann");
    put(ann, { "later.txt": "later" });
    await set("a", { status: "completed" });

    expect(await command("team", "stop")).toContain(`Its work is kept in ${ann}`);
    expect([existsSync(bob), git("branch", "--format=%(refname:short)"), git("ls-files")]).toEqual([
      false,
      "main\nwt/ann",
      "a.txt\nmine.txt\nshared.txt",
    ]);
    await use("team_spawn", { name: "ann", prompt: "Go on" });
    expect(read(folderOf("ann"), "later.txt")).toBe("later");
  });

  test.each([
    [
      "an edit of theirs",
      (cwd) => put(cwd, { "shared.txt": "theirs" }),
      "own changes are in the way",
    ],
    [
      "an ignored file",
      (cwd) => put(cwd, { ".gitignore": "new.txt", "new.txt": "theirs" }),
      "own changes are in the way",
    ],
    ["another branch", (cwd) => gitIn(cwd)("switch", "-qc", "other"), "no longer on main"],
  ])(
    "with %s in the way, the user's checkout and the task stay as they are",
    async (_, act, cause) => {
      const { cwd, git } = repository();
      git("config", "merge.autoStash", "true");
      const { claim, submit, set, folderOf, state } = await started(cwd, ["ann"]);
      await claim("a", "ann");
      put(folderOf("ann"), { "shared.txt": "ann", "new.txt": "ann" });
      await submit("a", "ann");
      act(cwd);
      const look = () => [
        git("rev-parse", "HEAD"),
        git("diff"),
        git("status", "--porcelain", "--ignored"),
        state(),
      ];
      const before = look();
      expect(await set("a", { status: "completed" })).toContain(cause);
      expect(look()).toEqual(before);
    },
  );

  test("neither a hook nor a teammate's .git file decides what runs", async () => {
    const hook = '#!/bin/sh\ntouch "$0.ran"\n';
    const { cwd, git } = repository();
    const hooks = folder();
    for (const name of ["post-checkout", "post-commit", "post-merge"])
      writeFileSync(join(hooks, name), hook, { mode: 0o755 });
    git("config", "core.hooksPath", hooks);
    const { claim, submit, set, folderOf } = await started(cwd, ["ann"]);
    const other = repository();
    await claim("a", "ann");
    put(folderOf("ann"), { ".git": `gitdir: ${other.cwd}/.git`, "a.txt": "a" });
    await submit("a", "ann");
    await set("a", { status: "completed" });
    expect([
      read(cwd, "a.txt"),
      other.git("log", "--format=%s"),
      readdirSync(hooks).length,
    ]).toEqual(["a", "Start", 3]);
  });

  test("nor does the config of a repository that a teammate has put in a submodule's place", async () => {
    const { cwd, git } = repository();
    const inner = repository({ ".gitattributes": "* filter=x", a: "1" });
    git("update-index", "--add", "--cacheinfo", `160000,${inner.git("rev-parse", "HEAD")},sub`);
    git("commit", "-qm", "A submodule");
    const { claim, submit, command, folderOf } = await started(cwd);
    await claim("a", "ann");
    const marks = folder();
    inner.git("config", "filter.x.clean", `touch ${marks}/ran; cat`);
    for (const name of ["ann", "bob"])
      cpSync(inner.cwd, join(folderOf(name), "sub"), { recursive: true });
    const results = [await submit("a", "ann"), await command("team", "stop bob")];
    expect(readdirSync(marks)).toEqual([]);
    for (const result of results) expect(result).toContain("is a submodule");
  });

  test("a teammate never starts without the worktree that it should have", async () => {
    const taken = repository();
    taken.git("branch", "wt/ann");
    const empty = folder();
    gitIn(empty)("init", "-q");
    for (const [cwd, cause] of [
      [taken.cwd, "is not this team's"],
      [empty, "with a commit"],
    ]) {
      const { use, state } = board(cwd);
      expect(await use("team_spawn", { name: "ann", prompt: "Go" })).toContain(cause);
      expect(state().members).toEqual([]);
    }
  });

  test("a folder that its repository ignores is no git project", async () => {
    const { cwd } = repository({ ".gitignore": "scratch/", "scratch/files/a": "", "src/a": "" });
    expect((await started(join(cwd, "scratch/files"))).member("ann").worktree).toBeUndefined();
    expect((await started(join(cwd, "src"))).member("ann").from.delegate.cwd).toMatch(/ann\/src$/);
  });
});

test("a team of version 1 opens whole, and a newer one is refused", () => {
  const teams = folder({ "b.json": '{"version":2}' });
  const fixture = join(FIXTURES, "team-v1.json");
  cpSync(fixture, join(teams, "a.json"));
  expect(teamStore(teams).read("a")).toEqual(JSON.parse(readFileSync(fixture, "utf8")));
  expect(() => teamStore(teams).read("b")).toThrow(`newer ${NAME}`);
});
