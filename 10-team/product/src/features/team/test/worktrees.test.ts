// What becomes of a teammate's work when its task is dropped, or when it is stopped.

import * as fs from "node:fs";
import { describe, expect, test } from "vitest";
import { put } from "../../../../test/support/files.ts";
import { started } from "./board.ts";
import { repository } from "./team.ts";

describe("the work on a task that was taken from a teammate", () => {
  const failed = { status: "failed" };
  test.each([
    ["failed", [failed]],
    ["removed", [failed], ["a", "c"]],
    [
      "sent back, and given to another",
      [{ status: "in_progress" }, { status: "pending" }, { owner: "lead" }],
    ],
  ])(
    "%s: is set aside with its later edits, before the next task",
    async (_, changes, task_ids = []) => {
      const { cwd, git } = repository();
      const { use, claim, submit, set, folderOf, letters } = await started(cwd, ["ann"]);
      await claim("a", "ann");
      put(folderOf("ann"), { "one.txt": "1\n" });
      await submit("a", "ann");
      for (const change of changes) await set("a", change);
      expect(await use("task_remove", { story: "s", task_ids })).toContain("Removed");
      put(folderOf("ann"), { "late.txt": "late\n" });
      await claim("b", "ann");

      const branch = /set aside, unmerged, on (\S+)\./.exec(letters.join())[1];
      expect(git("show", `${branch}:one.txt`, `${branch}:late.txt`)).toBe("1\nlate");
      expect(git("rev-list", "main..wt/ann")).toBe("");
      expect(fs.readdirSync(folderOf("ann")).sort()).toEqual([".git", "mine.txt", "shared.txt"]);
    },
  );

  test("is not merged with the next, even from mid-conflict, if ignored, and after a new start", async () => {
    const { cwd, git } = repository();
    const { use, claim, submit, set, shell, command } = await started(cwd, ["ann"]);
    await claim("a", "ann");
    shell("ann", "echo ann | tee shared.txt hidden; echo hidden > .gitignore");
    put(cwd, { "shared.txt": "user\n" });
    git("commit", "-qam", "Mine");
    expect(await submit("a", "ann")).toContain("conflict");
    await set("a", failed);
    await command("team", "stop");
    await use("team_spawn", { name: "ann", prompt: "Wait." });

    await claim("b", "ann");
    shell("ann", "echo 2 > two.txt");
    await submit("b", "ann");
    await set("b", { status: "completed" });
    expect(git("diff", "--name-only", "main~1", "main")).toBe("two.txt");
    expect(git("log", "--branches=wt-aside", "--name-only", "--format=")).toContain("hidden");
  });

  test("does not take the next task's with it, when the failed task is reopened", async () => {
    const { cwd, git } = repository();
    const { claim, submit, set, folderOf } = await started(cwd, ["ann"]);
    await claim("a", "ann");
    await set("a", failed);
    await claim("b", "ann");
    put(folderOf("ann"), { "two.txt": "2\n" });
    await submit("b", "ann");
    await set("a", { status: "pending" });
    await set("b", { status: "in_progress" });
    await submit("b", "ann");
    await set("b", { status: "completed" });
    put(folderOf("ann"), { "one.txt": "1\n" });
    await claim("a", "ann");
    expect(git("show", "wt/ann:one.txt", "main:two.txt")).toBe("1\n2");
    expect(git("branch", "--list", "wt-aside/*")).toBe("");
  });
});

test("work for a teammate that has been stopped is cancelled, and so is its subagents'", async () => {
  const { use, command, state, member, whyCancelled } = await started();
  const { from } = member("ann");
  const subagent = { ...from, delegate: { ...from.delegate, member: undefined } };
  const reasons = () => [state().lead, from, subagent].map(whyCancelled);
  expect(reasons()).toEqual([undefined, undefined, undefined]);

  await command("team", "stop");
  const stopped = "The teammate ann has been stopped.";
  expect(reasons()).toEqual([undefined, stopped, stopped]);
  await use("team_spawn", { name: "ann", prompt: "Wait." });
  expect(reasons()).toEqual([undefined, stopped, stopped]);
});
