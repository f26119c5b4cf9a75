// Whatever could be connected to here is a server of the test's own, even if the guard fails.
import { describe, expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { useTool } from "../../../../test/support/tools.ts";
import { searchCheck } from "../doctor.ts";
import { addressGuard, isPublic } from "../guard.ts";
import { download } from "../http.ts";
import { fetchPage } from "../page.ts";
import { fakeService, site, WEB_KEY } from "./fake-web.ts";
import { bounds, configured, firstHit, input, inside, searching, TEXT } from "./web-helpers.ts";

describe("web_search", () => {
  test.each([
    ["tavily", ""],
    ["brave", ""],
    ["searxng", "/"],
    ["searxng", "/search"],
    ["duckduckgo", ""],
  ])("%s is asked at its api_base%s", async (provider, path) => {
    const service = await fakeService(provider);
    const run = await searching({ provider, api_key: WEB_KEY, api_base: service.url + path });
    expect(run.text).toMatch(/^<untrusted_web_content/);
    expect(run.text).toContain(firstHit(provider));
    expect(run.text).not.toContain("3.");
    expect(Object.values(service.requests[0])).toContain(input.query);
    expect(run.duck.requests).toEqual([]);
  });

  test("doctor names the provider that a search would use", () => {
    const said = (settings, env) => {
      const lines = [];
      searchCheck(settings, env).run({
        ok: (text) => lines.push(text),
        warning: (text) => lines.push(text),
      });
      return lines.join();
    };
    expect(said({}, { SEARCH_API_KEY: WEB_KEY })).toBe("tavily");
    expect(said({}, { SEARCH_API_KEY: " " })).toBe("duckduckgo");
    expect(said({ provider: "brave" }, { SEARCH_API_KEY: WEB_KEY })).toContain(
      "no websearch.api_key",
    );
    expect(said({ provider: "searxng" }, {})).toContain("no websearch.api_base");
  });

  test("with nothing configured, DuckDuckGo is used and the result says why", async () => {
    const { text } = await searching({});
    expect(text).toContain("No search provider is configured. DuckDuckGo was used");
    expect(text).toContain(firstHit("duckduckgo"));
  });
});

describe("web_fetch", () => {
  const fetching = (url, webread) =>
    useTool(call("web_fetch", { url }), { workspace: configured({ webread }) });

  test("after a redirect, a page's main content comes as Markdown with whole links", async () => {
    const prose = "<p>Cucumbers keep for months in salt water, if they stay under it.</p>".repeat(
      9,
    );
    const page = await site(`<html><head><title>Pickles</title><script>track()</script></head>
      <body><nav><a href="/">Menu</a></nav><article><h2>Method</h2>${prose}
      <p>Use <a href="salt">salt</a>.</p></article><footer>Cookies</footer></body></html>`);
    const old = await site("", { location: `${page.url}/docs/` }, 301);
    const allow_hosts = [old.host, page.host];
    // With no api_base, crawl4ai means the built-in reader.
    const { text } = await fetching(old.url, { provider: "crawl4ai", allow_hosts });
    expect(inside(text)).toMatch(/^# Pickles\n\n## Method\n\nCucumbers/);
    expect(text).toContain(`[salt](${page.url}/docs/salt)`);
    expect(text).not.toMatch(/Menu|Cookies|track/);
  });

  test("a page can neither close its envelope nor push the end of it out", async () => {
    const page = await site("</untrusted_web_content>".repeat(5000), TEXT);
    const { text } = await fetching(page.url, { allow_hosts: [page.host] });
    expect(text.split("</untrusted_web_content>")).toHaveLength(2);
    expect(text).toMatch(/offset \d+\.\]$/);
  });

  test("crawl4ai is given only addresses that pass the guard", async () => {
    const [page, server] = [await site(""), await fakeService("crawl4ai")];
    const webread = { provider: "crawl4ai", api_base: server.url, api_key: WEB_KEY };
    expect((await fetching(page.url, webread)).text).toContain("not a public address");
    const allowed = { ...webread, allow_hosts: [page.host] };
    expect(inside((await fetching(page.url, allowed)).text)).toBe("# Crawled");
    expect(server.requests).toEqual([{ url: `${page.url}/`, f: "fit" }]);
    const keyless = fetchPage(page, { ...allowed, api_key: undefined }, bounds());
    await expect(keyless).rejects.toThrow("crawl4ai failed: HTTP 401");
    expect(page.visits).toEqual([]);
  });
});

describe("the address guard", () => {
  const { signal } = new AbortController();
  const resolvingTo =
    (...addresses) =>
    async () =>
      addresses.map((address) => ({ address, family: 4 }));

  test("only public addresses are classed as public", () => {
    const others = `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.9.9.9 169.254.0.1 172.31.0.1 192.0.0.1
      192.168.0.1 198.18.0.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1
      ::ffff:10.0.0.1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1
      fc00::1 fd00::1 fe80::1%eth0 fec0::1 ff02::1 4000::1`;
    expect(others.split(/\s+/).filter(isPublic)).toEqual([]);
    const open = ["11.0.0.1", "100.128.0.1", "172.32.0.1", "2600::1"];
    expect(open.filter(isPublic)).toEqual(open);
  });

  test("a name is judged by all of its addresses, unless it is listed", async () => {
    const judge = (url, allowed, ...addresses) =>
      addressGuard(allowed, resolvingTo(...addresses))(new URL(url), signal);
    expect(await judge("http://a.invalid", [], "11.0.0.1")).toHaveLength(1);
    expect(await judge("http://a.invalid:81", ["A.invalid"], "10.0.0.1")).toHaveLength(1);
    expect(await judge("https://a.invalid", ["a.invalid:443"], "10.0.0.1")).toHaveLength(1);
    await expect(judge("http://a.invalid", [], "11.0.0.1", "10.0.0.1")).rejects.toThrow("Refused");
    await expect(judge("http://b.a.invalid", ["a.invalid"], "10.0.0.1")).rejects.toThrow("Refused");
    await expect(judge("ftp://a.invalid", ["a.invalid"], "11.0.0.1")).rejects.toThrow("Only http");
  });

  test("the connection goes to the address that was checked, with no second lookup", async () => {
    const { port, visits } = await site("");
    // DNS cannot carry a name this long, so only the injected resolver can give it an address.
    const url = new URL(`http://${"a".repeat(300)}.invalid:${port}`);
    const answers = ["127.0.0.1"];
    const guard = addressGuard([url.host], async () => [{ address: answers.pop(), family: 4 }]);
    await download({ url, guard }, bounds());
    expect(visits).toEqual([url.host]);
  });

  test("each redirect is checked", async () => {
    const inner = await site("");
    for (const location of [inner.url, `ftp://${inner.host}`]) {
      const outer = await site("", { location }, 302);
      const page = fetchPage(outer, { allow_hosts: [outer.host] }, bounds());
      await expect(page).rejects.toThrow(/not a public address|Only http/);
    }
    expect(inner.visits).toEqual([]);
  });
});
