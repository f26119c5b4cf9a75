// Needs: api

import { expect, test } from "vitest";
import { castApi } from "../../../../test/support/cast.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { apiServer } from "../../api/test/http.ts";

const dispatch = (agent_id, more) => [
  call("subagent_dispatch", { agent_id, task: "Do it.", ...more }),
];
const agent = (name, keys = "max_concurrency: 1") => ({
  [`agents/${name}/AGENT.md`]: `---\n${keys}\n---\nYou are ${name}.`,
});

test("A asks B, who asks A, with one slot each: there is no deadlock, and it ends at the depth limit", async () => {
  const ask = (other) => (heard) => (heard.endsWith("Do it.") ? dispatch(other) : heard);
  const api = await castApi({ a: ask("b"), b: ask("a") });
  const run = await apiServer({ api, files: { ...agent("a"), ...agent("b") } });
  const all = await run.connect("/ws?subscribe=all");
  expect((await run.say("Do it.", { agent_id: "a" })).body.content).toContain("handed on 3 deep");
  await all.next("OutboundEvent");
  expect(all.all("DispatchEvent").map(({ agent_id }) => agent_id)).toEqual(["b", "a", "b"]);
  expect(all.all("DispatchEvent")[0].parent_session_id).toBe(all.all("InboundEvent")[0].session_id);
  expect(all.all("DispatchResultEvent")).toHaveLength(3);
});
