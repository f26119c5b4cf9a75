import { expect, test } from "vitest";
import { proveTasks, runOnce } from "../../../../test/support/evals.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import tasks from "../evals/subagents.eval.ts";

const dispatch = [call("subagent_dispatch", { agent_id: "pickle", task: "Find bad addresses." })];
const search = [call("grep", { pattern: "address" })];

proveTasks(tasks, {
  "delegate-a-search": {
    right: [["OK.", dispatch, search, "6652", "It is order 6652."]],
    wrong: { "the helper's calls": ["OK.", search, "It is order 6652."] },
  },
});

test("an outage that only the helper meets is not the agent's failure", async () => {
  const api = await fakeApi("OK.", dispatch, { status: 529, message: "Overloaded" }, "It failed.");
  expect(await runOnce(tasks["delegate-a-search"], api)).toMatchObject({
    status: "unscored",
    reason: expect.stringContaining("Overloaded"),
    calls: 4,
  });
});
