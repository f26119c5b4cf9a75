// A subagent that runs once the owner has approved it.
// Needs: approvals
import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { served } from "../../../../test/support/outside-text.ts";

test("an approved subagent's report is outside text, and its links are followed", async () => {
  const config = { tools: { permissions: { subagent_dispatch: "ask" } } };
  const { run, fetch, leak, other, visits, api } = await served(config);
  await run.ask("/help");
  api.script([call("subagent_dispatch", { agent_id: "pickle", task: "Read it" })]);
  await run.tell("go");
  await run.clock
    .eventually(() => run.fake.texts().at(-1), 100)
    .toContain("Allow subagent_dispatch");
  api.script(
    [fetch()],
    `See ${other}/next and ${leak().input.url}`,
    [fetch(`${other}/next`)],
    [leak()],
  );
  await run.tell("/approve");
  await run.clock.eventually(() => run.fake.texts().join(), 500).toContain("Allow visit");
  expect(visits).toEqual(["/next"]);
});
