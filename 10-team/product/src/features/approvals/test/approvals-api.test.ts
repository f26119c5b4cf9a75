// The inbox through the HTTP API.
// Needs: api
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { apiServer } from "../../api/test/http.ts";

const bash = (command) => [call("bash", { command })];

test("`collections use` does not change what the API sees", async () => {
  const run = await apiServer();
  run.api.script(bash("ls"));
  await run.say("Go");
  const args = ["approvals", "collections", "add", "deploys", "--set-default"];
  expect((await chat([], { workspace: run.workspace, args })).code).toBe(0);
  const { requests } = (await run.http("GET /api/v1/inbox")).body;
  expect(requests).toMatchObject([{ title: "Allow bash?" }]);
  expect((await run.http("GET /api/v1/inbox?collection=deploys")).body.requests).toEqual([]);
  const { collections } = (await run.http("GET /api/v1/collections")).body;
  expect(collections.filter((each) => each.default)).toMatchObject([{ name: "default" }]);
});
