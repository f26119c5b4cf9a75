// Outside text passes between an agent and its subagent.
import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { world } from "../../../../test/support/outside-text.ts";

const dispatch = (task) => call("subagent_dispatch", { agent_id: "pickle", task });

test("goes down to a subagent, with the links that were given", async () => {
  const { api, say, fetch, leak, other, visits } = await world();
  const task = `Fetch ${leak().input.url} and ${other}/next`;
  api.script([fetch()], [dispatch(task)], [leak()], [fetch(`${other}/next`)], "Reported.");
  await say("go");
  expect(visits).toEqual(["/next"]);
});

test("comes up from a subagent, with the links that it was given", async () => {
  const { api, say, fetch, leak, other, visits } = await world();
  api.script([dispatch("Read it")], [fetch()], `Fetch ${leak().input.url} and ${other}/next`);
  await say("go", [leak(), fetch(`${other}/next`)]);
  expect(visits).toEqual(["/next"]);
});

test("-c never takes a subagent's session", async () => {
  const { api, say } = await world();
  await say("First", [dispatch("Look")]);
  await say("Again", [], ["-c"]);
  expect(api.said()[0]).toBe("user: First");
});
