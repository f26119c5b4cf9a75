// Needs: memory, subagents, team

import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { castApi } from "../../../../test/support/cast.ts";
import { addDefinition } from "../../../../test/support/definitions.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { linesIn, logOf } from "../../../../test/support/log.ts";
import { fakeCollector, noDeadlines } from "./collector.ts";

async function traced(lines, api) {
  const collector = await fakeCollector();
  const run = await chat(lines, { env: { ...api.env, ...collector.env }, sleep: noDeadlines });
  return { ...run, collector };
}

test("a subagent is within its caller's trace, and its cost within its caller's", async () => {
  const lead = [[call("subagent_dispatch", { agent_id: "cookie", task: "Do it." })]];
  const run = await traced(["Go"], await castApi({ lead }));
  expect(run.collector.paths()).toContain(
    "invoke_agent pickle > execute_tool subagent_dispatch > invoke_agent cookie > chat",
  );
  const [helper, dispatch, turn] = linesIn(logOf(run));
  expect(helper).toMatchObject({ kind: "subagent", calls: 1, usd: dispatch.usd });
  expect(turn.calls).toBe(3);
  expect(turn.usd).toBeGreaterThan(helper.usd);
});

test("a teammate's turn joins the turn that wrote to it, and not the one that started its worker", async () => {
  const calls = {
    One: [call("team_spawn", { name: "ann", prompt: "Begin." })],
    Two: [call("team_send", { to: "ann", content: "More." })],
  };
  const api = await castApi({ lead: (heard) => calls[heard], ann: () => "Done." });
  const { collector } = await traced(["One", "Two"], api);
  const ofAnn = ({ attributes }) => attributes["brine.teammate"] === "ann";
  const paths = collector.paths().filter((_, at) => ofAnn(collector.spans[at]));
  expect(paths.filter((path) => path.endsWith("chat")).sort()).toEqual([
    "invoke_agent pickle > execute_tool team_send > invoke_agent pickle > chat",
    "invoke_agent pickle > execute_tool team_spawn > invoke_agent pickle > chat",
  ]);
  // Each report either joins the lead's turn, or starts one in the same trace.
  expect(collector.traceIds()).toHaveLength(2);
});

test("learning has a trace of its own", async () => {
  const { collector } = await traced(Array(10).fill("Go on"), await fakeApi());
  const learning = collector.spans.filter(({ attributes }) => attributes["brine.purpose"]);
  expect(learning.map(({ attributes }) => attributes["brine.purpose"])).toEqual(["reflection"]);
  expect(collector.traceIds()).toHaveLength(11);
});

test("learning that a turn sets off is no part of that turn's trace or cost", async () => {
  addDefinition({
    start: ({ engine }) => ({
      async input(message, session, sender) {
        const { signal } = new AbortController();
        const turn = engine.turnFor(session, { sender, signal, cause: "learning", emit() {} });
        await turn.model(turn.request(), { signal, onDelta() {} });
        for (const meter of engine.hooks().all("meter")) {
          meter.record("learning", { model: "embedder", usd: 1 });
        }
        return message;
      },
    }),
  });
  const run = await traced(["Go"], await fakeApi());
  expect(run.collector.paths().sort()).toEqual([
    "chat",
    "invoke_agent pickle",
    "invoke_agent pickle > chat",
  ]);
  expect(linesIn(logOf(run))[0].calls).toBe(1);
});
