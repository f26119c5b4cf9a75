// The rarer and longer cases of the web tools. The main paths are in web.test.ts.

import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { addressGuard } from "../guard.ts";
import { mainContent } from "../markdown.ts";
import { fetchPage } from "../page.ts";
import { search } from "../search.ts";
import { fakeService, site, WEB_KEY } from "./fake-web.ts";
import { bounds, configured, firstHit, input, inside, searching, TEXT } from "./web-helpers.ts";

describe("web_search", () => {
  async function answered(provider, reply, duckReply) {
    const service = await fakeService(provider, reply);
    const duck = await fakeService("duckduckgo", duckReply);
    const settings = { provider, api_key: WEB_KEY, api_base: service.url, fallback_base: duck.url };
    return await search(input, settings, {}, bounds());
  }

  test("SEARCH_API_KEY chooses Tavily, and is sent to no other service", async () => {
    const { url } = await fakeService("tavily");
    const env = { SEARCH_API_KEY: WEB_KEY };
    expect((await searching({ api_base: url }, env)).text).toContain(firstHit("tavily"));
    const brave = await searching({ provider: "brave", api_base: url }, env);
    expect(brave.text).toContain("brave failed: It has no key");
  });

  test.each(["tavily", "brave"])("a key that %s refuses is not repeated", async (provider) => {
    const { url } = await fakeService(provider);
    const { text } = await searching({ provider, api_base: url, api_key: "wr0ng" });
    expect(text).toMatch(/failed: HTTP 4.*\[secret\].*DuckDuckGo was used/);
    expect(text).not.toContain("wr0ng");
  });

  test("a key does not follow a redirect to another server", async () => {
    const other = await site("");
    const { url } = await site("", { location: other.url }, 307);
    const { text } = await searching({ provider: "brave", api_base: url, api_key: WEB_KEY });
    expect(text).toContain(`It redirects to ${other.url}`);
    expect(other.visits).toEqual([]);
  });

  test.each([
    ["tavily", [432, { detail: { error: "Over quota" } }], /Over quota.*DuckDuckGo was used/],
    ["brave", [200, {}], /not recognised.*DuckDuckGo was used/],
    ["brave", [200, { type: "search" }], /^No results/],
    ["searxng", [403, "Forbidden"], /lists json.*DuckDuckGo was used/],
    ["searxng", [200, { results: [], unresponsive_engines: [["a", "CAPTCHA"]] }], /CAPTCHA/],
    ["duckduckgo", [200, '<div class="no-results">No results.</div>'], /^No results/],
  ])("%s answers %j", async (provider, reply, outcome) => {
    expect(await answered(provider, reply)).toMatch(outcome);
  });

  test.each([
    [[202, ""], "blocked"],
    [[200, '<div class="anomaly-modal__title">'], "blocked"],
    [[200, "<p>A new design</p>"], "not recognised"],
    [[500, ""], "HTTP 500"],
  ])("a fallback that answers %j is an error that gives both reasons", async (reply, reason) => {
    const both = new RegExp(`tavily failed: HTTP 429.*\nDuckDuckGo failed: .*${reason}`);
    await expect(answered("tavily", [429, {}], reply)).rejects.toThrow(both);
  });

  test("a search that is stopped does not fall back", async () => {
    const stop = new AbortController();
    const [{ url }, duck] = [await site(() => stop.abort()), await fakeService("duckduckgo")];
    const settings = { provider: "searxng", api_base: url, fallback_base: duck.url };
    await expect(search(input, settings, {}, bounds({}, stop.signal))).rejects.toThrow("Stopped");
    expect(duck.requests).toEqual([]);
  });
});

describe("web_fetch", () => {
  const reading = ({ url, host }, limits, offset) =>
    fetchPage({ url, offset }, { allow_hosts: [host] }, bounds(limits));
  test.each([
    ["bare <b>text</b>", "bare **text**"],
    ['<base href="/b/"><P>See <A HREF="c">this</A>', "See [this](https://a.invalid/b/c)"],
    ['<p>A <img src="data:image/png;base64,AA"><a href="javascript:x()">b</a>', "A b"],
    ["<pre>a_b\n  c</pre>", "```\na_b\n  c\n```"],
    [
      "<table><thead><tr><th>a<th>b</thead><tbody><tr><td>1|2<td></table>",
      "| a | b |\n| --- | --- |\n| 1\\|2 |  |",
    ],
  ])("%j becomes %j", (html, markdown) => {
    expect(mainContent(html, "https://a.invalid/")).toBe(markdown);
  });

  test("tags left unclosed do not make a page too deep", () => {
    const html = `<dl>${"<dt>a<dd><p>b".repeat(200)}`;
    expect(mainContent(html, "https://a.invalid/")).toMatch(/^a\s+b/);
  });

  test("an index keeps its links", () => {
    const html = `<div><p>All jars</p></div><footer>${'<a href="j">A jar</a> '.repeat(50)}</footer>`;
    expect(mainContent(html, "https://a.invalid/")).toContain("[A jar](https://a.invalid/j)");
  });

  const latin = (text) => Buffer.from(text, "latin1");
  test.each([
    ["application/json", "", '{"a": "<b>é</b>"}', '{"a": "<b>é</b>"}'],
    ["text/markdown", "", "# a_b\n<br>", "# a_b\n<br>"],
    ["text/plain; charset=Shift_JIS", "", latin("\x93\xfa\x96\x7b"), "日本"],
    ["text/plain; charset=nonsense", "", latin("caf\xe9 \x80"), "café €"],
    ["text/plain", "", Buffer.from("\ufeffé", "utf16le"), "é"],
    ["text/xml", "", latin('<meta charset="koi8-r">\xc4\xc1'), '<meta charset="koi8-r">да'],
    ["text/plain", "gzip", gzipSync("é"), "é"],
    ["text/plain", "deflate", deflateSync("é"), "é"],
    ["text/plain", "deflate", deflateRawSync("é"), "é"],
    ["text/plain", "br", brotliCompressSync("é"), "é"],
  ])("%s %s comes as it is", async (type, encoding, body, text) => {
    const page = await site(body, { "content-type": type, "content-encoding": encoding });
    expect(inside(await reading(page))).toBe(text);
  });

  function endless(response) {
    response.write("a".repeat(4096), (error) => error || endless(response));
  }
  const headersOnly = (response) => response.flushHeaders();
  const broken = (response) => response.write("a", () => response.destroy());
  test.each([
    ["huge", [headersOnly, { "content-length": 1e9 }], "over the limit"],
    ["endless", [endless], "over the limit"],
    ["a bomb", [gzipSync("a".repeat(1e6)), { "content-encoding": "gzip" }], "over the limit"],
    ["a video", [headersOnly, { "content-type": "video/mp4" }], "binary"],
    ["binary in disguise", [Buffer.alloc(99), TEXT], "binary"],
    ["broken off", [broken], "Could not read"],
    ["missing", ["", TEXT, 404], "HTTP 404"],
    ["a loop", ["", { location: "/" }, 302], "10 redirects"],
    ["no HTTP", ["", { connection: "upgrade", upgrade: "other" }, 101], "sent no page"],
  ])("a page that is %s is refused", async (_name, page, reason) => {
    await expect(reading(await site(...page), { page_bytes: 10_000 })).rejects.toThrow(reason);
  });

  test("the offsets in the notes lead through all of a long page", async () => {
    const whole = `${"short\n".repeat(40)}${"😀é".repeat(300)}`;
    const page = await site(whole, TEXT);
    let seen = "";
    for (let offset = 0; !Number.isNaN(offset); ) {
      const text = await reading(page, { output_bytes: 500, output_lines: 30 }, offset);
      seen += inside(text);
      offset = Number(/offset (\d+)\.\]$/.exec(text)?.[1]);
    }
    expect(seen).toBe(whole);
    await expect(reading(page, {}, 9999)).rejects.toThrow("lower offset");
  });

  test("an address in allow_hosts is pointed out", async () => {
    const workspace = configured({ webread: { allow_hosts: ["http://wiki/"] } });
    expect((await chat([], { workspace })).stderr).toContain("must be a host, or host:port");
  });
});

describe("the address guard", () => {
  test.each(["127.0.0.1", "127.1", "0x7f.1", "0177.0.0.1", "2130706433", "[::ffff:127.0.0.1]"])(
    "%s is refused",
    async (host) => {
      const { port, visits } = await site("");
      const page = fetchPage({ url: `http://${host}:${port}` }, { allow_hosts: [] }, bounds());
      await expect(page).rejects.toThrow("webread.allow_hosts");
      expect(visits).toEqual([]);
    },
  );

  test("a lookup that never ends can be stopped", async () => {
    const stop = new AbortController();
    const guard = addressGuard([], () => new Promise(() => {}));
    const verdict = guard(new URL("http://a.invalid"), stop.signal);
    stop.abort();
    await expect(verdict).rejects.toThrow("aborted");
  });
});
