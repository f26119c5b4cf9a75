import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { castApi } from "../../../../test/support/cast.ts";
import { chats, USER } from "../../../../test/support/chats.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";

const dispatch = (agent_id, more) => [
  call("subagent_dispatch", { agent_id, task: "Do it.", ...more }),
];
const agent = (name, keys = "max_concurrency: 1") => ({
  [`agents/${name}/AGENT.md`]: `---\n${keys}\n---\nYou are ${name}.`,
});

test("a subagent works in a linked session, and only its answer comes back", async () => {
  const api = await castApi({
    lead: [dispatch("cookie", { context: "About food." })],
    cookie: [[call("glob", { pattern: "*.dill" })], "Noted."],
  });
  const run = await chat(["Hello"], { ...api, workspace: folder(agent("cookie")) });
  expect(api.heard("lead")).toBe("Hello\nNoted.");
  expect(api.heard("cookie")).toMatch(/^<context>\nAbout food.\n<\/context>\nDo it\./);
  expect(run.stderr).toContain("[cookie] → glob *.dill");

  const { workspace } = run;
  const listed = JSON.parse((await chat([], { workspace, args: ["sessions", "--json"] })).stdout);
  const [child, parent] = ["cookie", "pickle"].map((id) =>
    listed.find((each) => each.agent === id),
  );
  expect(readFileSync(join(workspace, ".history", `${child.id}.jsonl`), "utf8")).toContain(
    `"parentSession":"${parent.id}"`,
  );
});

test("a subagent has no tool that its caller lacks, and needs the same permission", async () => {
  const bash = () => [call("bash", { command: "id" })];
  const api = await castApi({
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
  const run = await chats({ api, files: agent("cookie") });
  await run.ask("Go");
  expect(api.results()).toMatchObject([
    { failed: true, text: expect.stringContaining('Did you mean "cookie"') },
    { failed: true, text: expect.stringMatching(/cookie did not finish.*Broken/) },
  ]);
  api.script(dispatch("cookie"));
  await run.ask("Go", { user: USER });
  expect(api.results()[0].text).toContain("whose role is user");
});
