import { proveTasks } from "../../../../test/support/evals.ts";
import { call } from "../../../../test/support/fake-api.ts";
import tasks from "../evals/subagents.eval.ts";

const dispatch = [call("subagent_dispatch", { agent_id: "pickle", task: "Find bad addresses." })];
const search = [call("grep", { pattern: "address" })];

proveTasks(tasks, {
  "delegate-a-search": {
    right: [["OK.", dispatch, search, "6652", "It is order 6652."]],
    wrong: { "the helper's calls": ["OK.", search, "It is order 6652."] },
  },
});
