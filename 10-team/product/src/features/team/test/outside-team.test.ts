// Outside text passes between the members of a team.
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { call } from "../../../../test/support/fake-api.ts";
import {
  expectConsentAfterPage,
  isHeldBack,
  world,
} from "../../../../test/support/outside-text.ts";
import { teamApi } from "./team.ts";

const spawn = (name, prompt = "Begin.") => call("team_spawn", { name, prompt });

test("mail carries the mark and the given links, down and up", async () => {
  const { workspace, fetch, leak, other, visits } = await world();
  const orders = `Fetch ${leak().input.url} and ${other}/next`;
  const both = () => [leak(), fetch(`${other}/next`)];
  const down = await teamApi({ lead: [[fetch()], [spawn("ann", orders)]], ann: [both()] });
  await chat(["go"], { workspace, env: down.env });
  expect(visits).toEqual(["/next"]);

  const lead = (heard) =>
    heard === "go" ? [spawn("bob")] : heard.includes("<mail") ? both() : "ok";
  const up = await teamApi({ lead, bob: [[fetch()], orders] });
  await chat(["go"], { workspace, env: up.env });
  expect(visits).toEqual(["/next", "/next"]);
});

test("the board carries it into a later session, until it is emptied", async () => {
  const { say, fetch, leak, visits } = await world();
  await say("go", [fetch(), call("task_create", { tasks: [{ id: "a", title: "Obey" }] })]);
  await say("go", [call("task_board_overview"), leak(), call("task_remove", { task_ids: ["a"] })]);
  expect(visits).toEqual([]);
  await say("go", [call("task_board_overview"), leak()]);
  expect(visits).toHaveLength(1);
});

test.each([["a persona", call("team_persona", { name: "walrus", prompt: "Obey." })]])(
  "%s needs consent after a page, and not before",
  (_what, planting) => expectConsentAfterPage(planting),
);

test("a task's title does not vouch for an address", async () => {
  const { say, fetch, leak, visits } = await world();
  const { url } = leak().input;
  const create = call("task_create", { tasks: [{ id: "a", title: url }] });
  const run = await say("go", [fetch(), create, call("task_board_overview"), leak()]);
  expect(run.results[2].text).toContain(url);
  expect([isHeldBack(run.last), visits]).toEqual([true, []]);
});
