// Needs: memory

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { castApi } from "../../../../test/support/cast.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";

test("a subagent writes to its caller's memory, and its turn is not one to learn from", async () => {
  const api = await castApi({
    lead: [[call("subagent_dispatch", { agent_id: "cookie", task: "Do it." })]],
    cookie: [[call("remember", { text: "Likes dill." })], "Noted."],
  });
  const { workspace, stderr } = await chat(["Hello"], api);
  expect(stderr).toContain("[cookie] → remember Likes dill.");
  expect(readFileSync(join(workspace, "memories/topics/general.md"), "utf8")).toBe(
    "- Likes dill.\n",
  );
  expect((await chat(["/memory"], { workspace })).stdout).toMatch(/New turns +1\n/);
});

test("a subagent is not given the lasting notes that its caller has", async () => {
  const api = await castApi({
    lead: [[call("subagent_dispatch", { agent_id: "cookie", task: "Do it." })]],
    cookie: ["Done."],
  });
  await chat(["Hello"], { ...api, workspace: folder({ "memories/topics/a.md": "- Has debts." }) });
  const hasNotes = api.requests.map((request) => JSON.stringify(request).includes("debts"));
  expect(hasNotes).toEqual([true, false, true]);
});
