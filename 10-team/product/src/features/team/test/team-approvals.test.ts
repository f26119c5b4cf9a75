// A teammate's request for approval.
// Needs: approvals, crons

import { expect, test } from "vitest";
import { eventually, KEYS, terminal } from "../../../../test/support/brine.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { COMMAND, scene } from "../../approvals/test/approvals-helpers.ts";
import { teamApi } from "./team.ts";

const until = (run, read) => run.clock.eventually(read, 500);
const said = (run) => until(run, () => run.fake.texts().join("\n"));

async function expectWithdrawn(run, reason) {
  await said(run).toMatch(new RegExp(`Withdrawn, and not run.*${reason}`));
  expect(run.fake.sent.filter(({ buttons }) => buttons)).toEqual([]);
  expect(await run.inbox.list()).toEqual([]);
  expect(await run.ask("/approve")).toContain("No request is waiting");
  await run.pass(0);
  expect(run.runs()).toBe("");
}

test("/team shows that a teammate waits for approval, and /team stop withdraws its request", async () => {
  const spawn = call("team_spawn", { name: "ann", prompt: "Begin." });
  const run = await scene({
    api: await teamApi({ lead: [[spawn]], ann: [[call("bash", COMMAND)]] }),
  });
  await run.tell("Go");
  await said(run).toContain("Allow bash");
  await until(run, () => run.ask("/team")).toMatch(/ann +waiting for approval/);
  await run.tell("/team stop");
  await said(run).toContain("\nann has been stopped.");
  await expectWithdrawn(run, "ann has been stopped");
});

test("in the terminal, /team shows that a teammate's question is waiting", async () => {
  const spawn = call("team_spawn", { name: "ann", prompt: "Begin." });
  const tty = await terminal(await teamApi({ lead: [[spawn]], ann: [[call("bash", COMMAND)]] }));
  tty.press(`Go${KEYS.enter}`);
  await eventually(tty.screen).toContain("A question is waiting");
  tty.press(`/team${KEYS.enter}`);
  await eventually(tty.screen).toMatch(/ann +waiting for approval/);
});
