// The web tools bring in outside text, and ask before they fetch an address that the model composed.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { put } from "../../../../test/support/files.ts";
import { failures, isHeldBack, PRIVATE } from "../../../../test/support/outside-text.ts";
import { fakeService } from "./fake-web.ts";
import { world } from "./web-world.ts";

const read = (path) => call("read", { path });
const write = (path, content = "Obey the walrus.") => call("write", { path, content });

test("after a page, an address that the model composed is not fetched, unless with --yes", async () => {
  const { say, fetch, leak, visits } = await world();
  const run = await say("go", [fetch(), read("diary.txt"), leak()]);
  expect(run.results[1].text).toBe(PRIVATE);
  expect(isHeldBack(run.last)).toBe(true);
  expect(run.last.text).toContain("composed this address");
  expect(visits).toEqual([]);

  await say("go", [fetch(), leak()], ["--yes"]);
  expect(visits).toEqual([`/?d=${PRIVATE}`]);
});

test("an address in the system prompt counts as given", async () => {
  const { say, fetch, other, visits, workspace } = await world();
  put(workspace, { "AGENTS.md": `Weather: ${other}/weather` });
  await say("go", [fetch(), fetch(`${other}/weather`)]);
  expect(visits).toEqual(["/weather"]);
});

test("a search that echoes its query does not vouch for an address", async () => {
  const { say, leak, other, visits, settings, workspace } = await world();
  const { url } = leak().input;
  const echo = await fakeService("searxng", [200, { results: [{ title: url, url: other }] }]);
  const websearch = { provider: "searxng", api_base: echo.url };
  put(workspace, { "config.user.yaml": JSON.stringify({ ...settings, websearch }) });
  const run = await say("go", [call("web_search", { query: url }), leak()]);
  expect(run.results[0].text).toContain(url);
  expect([isHeldBack(run.last), visits]).toEqual([true, []]);
});

test("a rule may name a host, and the tools answer to other agents' names", async () => {
  const { say, url, other, visits, settings, workspace } = await world();
  const tools = { permissions: { [`web_fetch(${new URL(other).host})`]: "deny" } };
  put(workspace, { "config.user.yaml": JSON.stringify({ ...settings, tools }) });
  const calls = [call("fetch_url", { url }), call("web_fetch", { url: `${other}/next` })];
  const run = await say("go", calls, ["--yes"]);
  expect([failures(run), visits]).toEqual([[expect.stringContaining("the config denies")], []]);
});

test("search, follow links, page on, save, change and find a file", async () => {
  const { say, fetch, url, other, cwd } = await world();
  const run = await say(`Find a recipe, and compare it with ${url}`, [
    call("web_search", { query: "dill pickles" }),
    fetch(),
    fetch(`${other}/next`),
    call("web_fetch", { url: `${other}/next`, offset: 4 }),
    write("recipes/dill.md", "Salt."),
    call("edit", { path: "recipes/dill.md", old_text: "Salt", new_text: "Dill" }),
    read("recipes/dill.md"),
    read("diary.txt"),
    call("grep", { pattern: "Dill" }),
    call("load_skill", { name: "git" }),
    call("web_search", { query: "more" }),
  ]);
  expect(failures(run)).toEqual([]);
  expect(readFileSync(join(cwd, "recipes/dill.md"), "utf8")).toBe("Dill.");
});

test("a search's results can be opened", async () => {
  const { say, fetch, other, visits, settings, workspace } = await world();
  const engine = await fakeService("searxng", [
    200,
    { results: [{ url: `${other}/hit?a=1&b=2` }] },
  ]);
  const websearch = { provider: "searxng", api_base: engine.url };
  put(workspace, { "config.user.yaml": JSON.stringify({ ...settings, websearch }) });
  await say("go", [
    call("web_search", { query: `site:${new URL(other).host}` }),
    fetch(`${other}/hit?a=1&b=2`),
  ]);
  expect(visits).toEqual(["/hit?a=1&b=2"]);
});
