// What any feature's routes must do. Each feature's own tests call these.
import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { apiServer, TOKEN } from "./http.ts";

export const read = (run, path) => readFileSync(join(run.workspace, path), "utf8");

/** Every file that a route could change. */
function snapshot(run) {
  const isFile = (path) => statSync(join(run.workspace, path)).isFile();
  const paths = globSync("**/*", { cwd: run.workspace }).filter(isFile);
  return paths.map((path) => [path, read(run, path)]);
}

export const ESCAPING_IDS = [
  "..%2Fagents%2Fpickle",
  "%2E%2E%2F",
  "a%2Fb",
  "a%5Cb",
  ".trash",
  "a%00",
];

/** Each method gets a 422 at each path, and no file changes. */
export async function expectInvalid(run, paths, body, methods = ["GET", "POST", "PUT", "DELETE"]) {
  const before = snapshot(run);
  for (const line of paths.flatMap((path) => methods.map((method) => `${method} ${path}`))) {
    expect((await run.http(line, line.startsWith("P") ? body : undefined)).status, line).toBe(422);
  }
  expect(snapshot(run)).toEqual(before);
}

/** Each row is `[request, body, status, part of the reason, headers?]`. No file may change. */
export async function expectRefused(run, rows) {
  const before = snapshot(run);
  for (const [line, body, status, cause, headers] of rows) {
    const reply = await run.http(line, body, headers);
    expect
      .soft([reply.status, JSON.stringify(reply.body.detail)], line)
      .toEqual([status, expect.stringContaining(cause)]);
  }
  expect(snapshot(run)).toEqual(before);
}

/**
 * Calls each route in the OpenAPI document that `wanted` matches. It must need the token, and must
 * not fail with a 500. Returns the routes, and all of their replies as one text.
 */
export async function callRoutes(run, wanted, idFor = () => "a") {
  const { paths } = (await run.http("GET /openapi.json")).body;
  const routes = Object.entries(paths)
    .flatMap(([path, methods]) =>
      Object.keys(methods).map((each) => `${each.toUpperCase()} ${path}`),
    )
    .filter((route) => wanted.test(route) && route !== "GET /health");
  let replies = "";
  for (const route of routes) {
    const line = `${route.replace("{*}", "a.md").replace(/\{\w+\}/g, idFor(route))}?q=a`;
    const body = /^(GET|DELETE)/.test(line) ? undefined : {};
    for (const authorization of [null, "Bearer ", `Bearer ${TOKEN}x`]) {
      expect((await run.http(line, body, { authorization })).status, line).toBe(401);
    }
    if (line.startsWith("DELETE")) continue;
    const { status, text } = await run.http(line, body);
    expect(status, `${line}: ${text}`).toBeLessThan(500);
    replies += text;
  }
  return { routes, replies };
}

/** For routes made by `definitionRoutes`. `fresh` is a valid body, and `written` a file by a person. */
export function definitionContract(kind, { fileName, fresh, written }) {
  test(`/${kind} creates, reads, changes and deletes, with the right refusals`, async () => {
    const { http, workspace } = await apiServer();
    const status = async (...args) => (await http(...args)).status;
    expect([await status(`GET /${kind}/a`), await status(`PUT /${kind}/a`, fresh)]).toEqual([
      404, 404,
    ]);
    expect(await http(`POST /${kind}/a`, fresh)).toMatchObject({
      status: 201,
      body: { id: "a", ...fresh },
    });
    expect(await status(`POST /${kind}/A`, fresh)).toBe(409);
    const changed = { ...fresh, description: "New" };
    expect(await http(`PUT /${kind}/a`, changed)).toMatchObject({ status: 200, body: changed });
    expect((await http(`GET /${kind}`)).body).toContainEqual(
      expect.objectContaining({ id: "a", ...changed }),
    );
    expect((await http(`PUT /${kind}/a`, { ...changed, name: 1 })).body.detail).toMatchObject([
      { loc: ["body", "name"] },
    ]);
    expect([await status(`DELETE /${kind}/a`), await status(`DELETE /${kind}/a`)]).toEqual([
      204, 404,
    ]);
    expect(globSync(`${kind}/.trash/*/a/*.md`, { cwd: workspace })).toHaveLength(1);
  });

  test(`/${kind} takes back what it gave, lists a broken file, and stays in its folder`, async () => {
    const files = {
      [`${kind}/a/${fileName}`]: written,
      [`${kind}/bad/${fileName}`]: "---\nname: x\n",
    };
    const run = await apiServer({ files });
    const before = snapshot(run);
    const { body } = await run.http(`GET /${kind}/a`);
    expect(await run.http(`PUT /${kind}/a`, body)).toMatchObject({ status: 200, body });
    expect(snapshot(run)).toEqual(before);
    expect((await run.http(`GET /${kind}`)).body).toContainEqual({
      id: "bad",
      error: expect.stringContaining("never ends"),
    });
    await expectInvalid(
      run,
      ESCAPING_IDS.map((id) => `/${kind}/${id}`),
      fresh,
    );
  });
}
