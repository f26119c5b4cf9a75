import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { repository, teamApi } from "./team.ts";

const task = (id, ...blocked_by) => ({ id, title: `Part ${id}`, blocked_by });
const PLAN = [
  call("task_create", { tasks: [task("s")] }),
  call("task_create", {
    story: "s",
    tasks: [task("a"), task("b"), task("c"), task("d", "a", "b", "c")],
  }),
  ...[
    ["ann", "a"],
    ["bob", "b"],
    ["cat", "c"],
  ].map(([name, id]) => call("team_spawn", { name, prompt: `Ready to claim: s/${id}.` })),
];

function lead(heard) {
  if (heard === "Build it") return PLAN;
  const handedIn = [...heard.matchAll(/s\/(\w): Part \w is ready for review/g)];
  const accept = handedIn.map(([, id]) =>
    call("task_update", { story: "s", tasks: [{ id, status: "completed" }] }),
  );
  const leave = heard.includes("s/d is completed")
    ? [call("team_send", { to: "all", content: "Bye", type: "shutdown" })]
    : [];
  return accept.length + leave.length > 0 ? [...accept, ...leave] : "Noted.";
}

test("three teammates build four tasks through a conflict and a kill, and the user's file is untouched", async () => {
  const { cwd, git } = repository();
  put(cwd, { "mine.txt": "Half a thought" });
  const [atWork, together] = [new Set(), Promise.withResolvers()];

  const teammate =
    (name) =>
    async (heard, { messages }) => {
      const id = JSON.stringify(messages)
        .match(/\w(?= is yours)/g)
        ?.at(-1);
      const submit = call("task_submit", { story: "s", task_id: id });
      const shell = (command) => call("bash", { command });
      if (heard.includes("conflict with")) return [shell("sed -i '/^[<=>]/d' shared.txt"), submit];
      if (heard.includes("is yours")) {
        // Nobody goes on until all three have begun, and the process has been killed.
        if (atWork.add(name).size <= 3) await together.promise;
        const edit = {
          a: "echo a > shared.txt",
          b: "echo b > shared.txt",
          c: "echo c >> c.txt",
          d: "sort shared.txt c.txt >> all.txt",
        }[id];
        return [shell(edit), submit];
      }
      const ready = /Ready to claim: s\/(\w)\./.exec(heard)?.[1];
      const isMine = ready === "d" || messages.length === 1;
      return ready && isMine
        ? [call("claim_task", { story: "s", task_id: ready })]
        : "Done for now.";
    };
  const api = await teamApi({
    lead,
    ann: teammate("ann"),
    bob: teammate("bob"),
    cat: teammate("cat"),
  });
  const workspace = folder();
  const start = (...args) => {
    const run = spawnBrine({
      workspace,
      env: api.env,
      args: ["--cwd", cwd, "--yes", "-p", ...args],
    });
    run.child.stdin.end();
    return run;
  };

  const first = start("Build it");
  await eventually(() => atWork.size).toBe(3);
  expect(git("worktree", "list").split("\n")).toHaveLength(4);
  first.child.kill("SIGKILL");
  await first.exit;
  together.resolve();
  const second = start("-c", "Go on");
  expect(await second.exit, second.stderr).toBe(0);

  expect(git("show", "main:all.txt")).toBe("a\nb\nc");
  expect(["ann", "bob"].map(api.heard).join()).toContain(
    "conflict with work that was merged first: shared.txt",
  );
  expect([readFileSync(join(cwd, "mine.txt"), "utf8"), git("status", "--porcelain")]).toEqual([
    "Half a thought",
    " M mine.txt",
  ]);
  expect([
    git("branch", "--format=%(refname:short)"),
    globSync(".worktrees/*/*", { cwd: workspace }),
  ]).toEqual(["main", []]);
}, 60_000);
