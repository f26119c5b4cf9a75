// Needs: subagents

import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { teamApi } from "./team.ts";

test("a teammate whose plan is not approved cannot have a subagent do the work", async () => {
  const api = await teamApi({
    lead: [[call("team_spawn", { name: "ann", prompt: "Begin.", plan_first: true })]],
    ann: [[call("subagent_dispatch", { agent_id: "pickle", task: "x" })]],
  });
  await chat(["Go"], { ...api, args: ["--yes"] });
  expect(api.heard("ann")).toContain("has not approved a plan");
});
