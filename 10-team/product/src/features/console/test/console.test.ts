// Needs: api

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { apiServer } from "../../api/test/http.ts";

test("the console's files need no token, and nothing else is served with them", async () => {
  const { http } = await apiServer();
  const statusOf = async (path) =>
    (await http(`GET ${path}`, undefined, { authorization: null })).status;
  for (const path of [
    "/",
    "/docs",
    "/console/lib/dom.js",
    "/console/marked.js",
    "/console/features.css",
  ]) {
    expect(await statusOf(path), path).toBe(200);
  }
  for (const path of ["/console/", "/console/index.ts", "/console/..%2Findex.ts"]) {
    expect(await statusOf(path), path).toBe(401);
  }
});

test("the server prints a link that signs in, and keeps it out of the log", async () => {
  const run = await apiServer({ env: { BRINE_API_TOKEN: "" } });
  await eventually(() => run.stderr).toContain("The console is at");
  const read = (path) => readFileSync(join(run.workspace, path), "utf8").trim();
  expect(run.stderr).toContain(`${run.url}/#token=${read(".state/api-token")}`);
  await run.stop();
  expect(read(".logs/brine.log")).not.toContain(read(".state/api-token"));
});

test.each(["BRINE_DOCKER", "JOURNAL_STREAM"])(
  "the token is not printed where %s says that output is stored",
  async (name) => {
    const run = await apiServer({ env: { BRINE_API_TOKEN: "", [name]: "1" } });
    await eventually(() => run.stderr).toContain("sign in with `brine token`");
    const token = readFileSync(join(run.workspace, ".state/api-token"), "utf8").trim();
    expect(run.stdout + run.stderr).not.toContain(token);
  },
);
