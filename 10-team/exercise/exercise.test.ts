import { expect, test } from "vitest";
import { chat } from "../test/support/brine.ts";
import { call, fakeApi } from "../test/support/fake-api.ts";

test("a completed task can be reopened, and what waits for it waits again", async () => {
  const set = (status) => call("task_update", { story: "s", tasks: [{ id: "a", status }] });
  const tasks = [
    { id: "a", title: "First" },
    { id: "b", title: "Second", blocked_by: ["a"] },
  ];
  const api = await fakeApi([
    call("task_create", { tasks: [{ id: "s", title: "Story" }] }),
    call("task_create", { story: "s", tasks }),
    ...["in_progress", "completed", "pending"].map(set),
  ]);
  const { stdout } = await chat(["Go", "/board"], api);
  expect(stdout).toContain("  a  First [ready]\n  b  Second [waits for a]");
});
