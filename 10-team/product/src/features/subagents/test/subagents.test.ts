// Needs: api, crons, memory, team

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { chats, USER } from "../../../../test/support/chats.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { apiServer } from "../../api/test/http.ts";
import { cron } from "../../crons/test/jobs.ts";
import { teamApi } from "../../team/test/team.ts";

const dispatch = (agent_id, more) => [
  call("subagent_dispatch", { agent_id, task: "Do it.", ...more }),
];
const agent = (name, keys = "max_concurrency: 1") => ({
  [`agents/${name}/AGENT.md`]: cron(keys, `You are ${name}.`),
});

test("cookie works in a linked session and its caller's memory, and only its answer comes back", async () => {
  const api = await teamApi({
    lead: [dispatch("cookie", { context: "About food." })],
    cookie: [[call("remember", { text: "Likes dill." })], "Noted."],
  });
  const run = await chat(["Hello"], api);
  expect(api.heard("lead")).toBe("Hello\nNoted.");
  expect(api.heard("cookie")).toMatch(/^<context>\nAbout food.\n<\/context>\nDo it\./);
  expect(readFileSync(join(run.workspace, "memories/topics/general.md"), "utf8")).toBe(
    "- Likes dill.\n",
  );
  expect(run.stderr).toContain("[cookie] → remember Likes dill.");

  const { workspace } = run;
  const listed = JSON.parse((await chat([], { workspace, args: ["sessions", "--json"] })).stdout);
  const [child, parent] = ["cookie", "pickle"].map((id) =>
    listed.find((each) => each.agent === id),
  );
  expect(readFileSync(join(workspace, ".history", `${child.id}.jsonl`), "utf8")).toContain(
    `"parentSession":"${parent.id}"`,
  );
  expect((await chat(["/memory"], { workspace })).stdout).toMatch(/New turns +1\n/);
});

test("A asks B, who asks A, with one slot each: there is no deadlock, and it ends at the depth limit", async () => {
  const ask = (other) => (heard) => (heard.endsWith("Do it.") ? dispatch(other) : heard);
  const api = await teamApi({ a: ask("b"), b: ask("a") });
  const run = await apiServer({ api, files: { ...agent("a"), ...agent("b") } });
  const all = await run.connect("/ws?subscribe=all");
  expect((await run.say("Do it.", { agent_id: "a" })).body.content).toContain("handed on 3 deep");
  await all.next("OutboundEvent");
  expect(all.all("DispatchEvent").map(({ agent_id }) => agent_id)).toEqual(["b", "a", "b"]);
  expect(all.all("DispatchEvent")[0].parent_session_id).toBe(all.all("InboundEvent")[0].session_id);
  expect(all.all("DispatchResultEvent")).toHaveLength(3);
});

test("a subagent has no tool that its caller lacks, and needs the same permission", async () => {
  const bash = () => [call("bash", { command: "id" })];
  const api = await teamApi({
    a: [dispatch("b")],
    lead: [dispatch("b")],
    b: [bash(), "No.", bash()],
  });
  const workspace = folder({ ...agent("a", "tools: [subagent_dispatch, read]"), ...agent("b") });
  await chat(["Go"], { ...api, workspace, args: ["-a", "a", "--yes"] });
  await chat(["Go"], { ...api, workspace });
  expect(api.heard("b")).toMatch(/no tool "bash".*needs permission/s);
});

test("an unknown agent and a failed one are errors for the caller, and a plain user has none", async () => {
  const api = await fakeApi(dispatch("cooky"), dispatch("cookie"), {
    status: 500,
    message: "Broken",
  });
  const run = await chats({ api });
  await run.ask("Go");
  expect(api.results()).toMatchObject([
    { failed: true, text: expect.stringContaining('Did you mean "cookie"') },
    { failed: true, text: expect.stringMatching(/cookie did not finish.*Broken/) },
  ]);
  api.script(dispatch("cookie"));
  await run.ask("Go", { user: USER });
  expect(api.results()[0].text).toContain("whose role is user");
});

test("the prompt and the tools of a first request come to at most 16 KB, in a chat and under a server", async () => {
  const api = await fakeApi();
  await chat(["Hello"], api);
  await (await chats({ api })).ask("Hello");
  const sizes = api.requests.map(({ system, tools }) =>
    Buffer.byteLength(JSON.stringify([system, tools])),
  );
  expect(Math.max(...sizes), `${sizes}`).toBeLessThanOrEqual(16_000);
});
