// Needs: api

import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../../../test/support/files.ts";
import { apiServer, TOKEN } from "../../api/test/http.ts";
import { callRoutes, expectInvalid, expectRefused } from "../../api/test/route-contract.ts";

test("a memory is written, found by recall at once, changed and deleted", async () => {
  const { http } = await apiServer();
  const path = "topics/my food.md";
  const url = `/memories/${encodeURI(path)}`;
  const recall = async () => (await http("GET /recall?q=dill&k=3")).body;
  expect(await http(`POST ${url}`, { content: "- Likes dill.\n" })).toMatchObject({
    status: 201,
    body: { path },
  });
  expect(await recall()).toEqual([
    { text: "Likes dill.", path, line: 1, score: expect.any(Number) },
  ]);
  expect((await http(`POST ${url}`, { content: "x" })).status).toBe(409);
  await http(`PUT ${url}`, { content: "- Hates dill.\n" });
  expect([(await http(`GET ${url}`)).body.content, (await recall())[0].text]).toEqual([
    "- Hates dill.\n",
    "Hates dill.",
  ]);
  expect((await http(`DELETE ${url}`)).status).toBe(204);
  expect([
    (await http("GET /memories")).body,
    await recall(),
    (await http(`GET ${url}`)).status,
  ]).toEqual([[], [], 404]);
});

test("no path leads outside the memories folder", async () => {
  const run = await apiServer({ files: { "memories/topics/a.md": "- a" } });
  symlinkSync(folder({ "a.md": "Private" }), join(run.workspace, "memories/link"));
  const paths = [
    "..%2Fowner.md",
    "topics%2Fa.md",
    "link/a.md",
    "link/b.md",
    ".agent",
    "topics/a.txt",
    "topics//a.md",
  ];
  await expectInvalid(
    run,
    paths.map((path) => `/memories/${path}`),
    { content: "x" },
  );
  // fetch would remove these dots before sending the request.
  const { hostname: host, port } = new URL(run.url);
  const headers = { authorization: `Bearer ${TOKEN}` };
  const [raw] = await once(get({ host, port, path: "/memories/../owner.md", headers }), "response");
  expect(raw.statusCode).toBe(422);
  expect((await run.http("GET /memories")).body).toEqual(["topics/a.md"]);
});

test("a request that cannot be met is told why, and a secret is masked on every route", async () => {
  const files = {
    "memories/a.md": `- a ${TOKEN}`,
    "memories/dir.md/b": "",
    "memories/odd.md": "ab\0",
  };
  const run = await apiServer({ files });
  const note = { content: "x" };
  await expectRefused(run, [
    ["POST /memories/b.md", { content: "ab\0" }, 422, "NUL"],
    ["POST /memories/dir.md", note, 409, "not a file"],
    ["POST /memories/a.md/b.md", note, 422, "inside the memories folder"],
    ["GET /memories/odd.md", undefined, 409, "encoding"],
    ["PUT /memories/odd.md", note, 409, "encoding"],
  ]);
  const { routes, replies } = await callRoutes(run, / \/(memories|recall)/);
  expect(routes).toContain("PUT /memories/{*}");
  expect(replies).toContain("[secret]");
  expect(replies).not.toContain(TOKEN);
});

test("the routes follow memory.enabled after /reload", async () => {
  const run = await apiServer({ config: { memory: { enabled: false } } });
  const file = join(run.workspace, "config.user.yaml");
  for (const [enabled, status] of [
    [false, 404],
    [true, 200],
    [false, 404],
  ]) {
    writeFileSync(
      file,
      readFileSync(file, "utf8").replace(/"memory":\{.*?\}/, `"memory":{"enabled":${enabled}}`),
    );
    await run.http("POST /chat", { source: "a", content: "/reload" });
    for (const route of ["GET /memories", "GET /recall?q=dill"])
      expect((await run.http(route)).status).toBe(status);
  }
});
