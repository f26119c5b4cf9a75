// Needs: api

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { put } from "../../../../test/support/files.ts";
import { COMMAND } from "../../../lib/name.ts";
import { apiServer } from "../../api/test/http.ts";
import { expectServed } from "./served.ts";
import { addViews } from "./views.ts";

test("the console's files need no token, and nothing else is served with them", async () => {
  const { http, url } = await apiServer();
  await expectServed(`${url}/`);
  await expectServed(`${url}/docs`);
  const statusOf = async (path) =>
    (await http(`GET ${path}`, undefined, { authorization: null })).status;
  expect(await statusOf("/console/files/x/main.ts")).toBe(200);
  for (const path of ["index.ts", "..%2Findex.ts", "features/console/routes.ts", ""]) {
    expect(await statusOf(`/console/files/x/${path}`), path).toBe(404);
  }
  expect(await statusOf("/console/settings")).toBe(401);
});

test("a browser may keep a file for good, since any change gives it another address", async () => {
  const views = addViews({ "views/jars.ts": "export const jars: number = 1;" });
  const { http } = await apiServer();
  async function addressOfView() {
    const page = await http("GET /");
    expect(page.headers.get("cache-control")).toBe("no-store");
    return /href="([^"]+jars\.ts)"/.exec(page.text)[1];
  }
  const first = await addressOfView();
  const { headers, text } = await http(`GET /${first}`);
  expect(text).toMatch(/jars += 1/);
  expect(headers.get("cache-control")).toContain("immutable");
  expect(headers.get("content-encoding")).toBe("gzip");
  expect(await addressOfView()).toBe(first);

  put(views, { "views/jars.ts": "export const jars: number = 2;" });
  expect((await http(`GET /${await addressOfView()}`)).text).toMatch(/jars += 2/);
  // A page that was loading meanwhile must not keep the new text under the old address.
  expect((await http(`GET /${first}`)).headers.get("cache-control")).toBe("no-store");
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
    await eventually(() => run.stderr).toContain(`sign in with \`${COMMAND} token\``);
    const token = readFileSync(join(run.workspace, ".state/api-token"), "utf8").trim();
    expect(run.stdout + run.stderr).not.toContain(token);
  },
);
