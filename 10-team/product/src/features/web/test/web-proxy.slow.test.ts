// The web tools behind a proxy.
import { expect, test } from "vitest";
import { far, named, testWithTls } from "../../../../test/support/behind-proxy.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { fakeProxy } from "../../../../test/support/fake-proxy.ts";
import { folder } from "../../../../test/support/files.ts";
import { useTool } from "../../../../test/support/tools.ts";
import { fakeService, site } from "./fake-web.ts";

const fetched = async (url, env) =>
  (await useTool(call("web_fetch", { url }), { env, args: ["--yes"] })).text;

test("a private address is still refused, by number, by name and after a redirect", async () => {
  const proxy = await fakeProxy({ "nas.test": "127.0.0.1" });
  const [env, inner] = [{ HTTP_PROXY: proxy.url }, await site("Private")];
  const outer = await site("", { location: named(inner.url, "nas.test") }, 302);
  for (const url of [inner.url, named(inner.url, "nas.test"), named(outer.url, "page.test")]) {
    expect(await fetched(url, env)).toContain("not a public address");
  }
  for (const name of ["wiki", "wiki.internal"]) {
    expect(await fetched(named(inner.url, name), env)).toContain("ENOTFOUND");
  }
  expect([inner.visits, proxy.hosts]).toEqual([[], ["page.test"]]);
});

testWithTls(
  "pages and searches use HTTPS_PROXY, while the model on loopback is reached directly",
  async () => {
    const proxy = await fakeProxy();
    const env = { HTTPS_PROXY: proxy.url };
    const url = await far((await site("<p>Dill</p>")).url, "page");
    expect((await useTool(call("web_fetch", { url }), { env, args: ["--yes"] })).text).toContain(
      "Dill",
    );

    const api_base = await far((await fakeService("searxng")).url, "search");
    const config = JSON.stringify({ websearch: { provider: "searxng", api_base } });
    const workspace = folder({ "config.user.yaml": config });
    const found = await useTool(call("web_search", { query: "salt" }), { env, workspace });
    expect(found.text).toContain("searxng 1");
    expect(proxy.hosts).toEqual(["page.far.test", "search.far.test"]);
  },
);

test.each(["near.test", ".near.test", "*.near.test", "other.test, near.test", "a.test *"])(
  "no_proxy=%s is honoured",
  async (no_proxy) => {
    const [proxy, { url }] = [await fakeProxy(), await site("Dill")];
    const env = { HTTP_PROXY: proxy.url, no_proxy };
    expect(await fetched(named(url, "b.near.test"), env)).toContain("ENOTFOUND");
    expect(proxy.hosts).toEqual([]);
  },
);
