// Every service is reached by a name that only the proxy can find, and over TLS, as real ones are.
// Needs: discord, mcp, telegram, web, wechat, wecom
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import tls from "node:tls";
import { describe, expect, onTestFinished, test } from "vitest";
import { fakeDiscord } from "../src/features/discord/test/fake-discord.ts";
import { fakeTelegram } from "../src/features/telegram/test/fake-telegram.ts";
import { fakeService, site } from "../src/features/web/test/fake-web.ts";
import { fakeWechat } from "../src/features/wechat/test/fake-wechat.ts";
import { fakeWecom } from "../src/features/wecom/test/fake-wecom.ts";
import { download } from "../src/lib/download.ts";
import { useProxy } from "../src/lib/proxy.ts";
import { chat } from "./support/brine.ts";
import { serveOn } from "./support/channel-contract.ts";
import { chats } from "./support/chats.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { fakeProxy } from "./support/fake-proxy.ts";
import { fakeResponses } from "./support/fake-responses.ts";
import { folder } from "./support/files.ts";
import { has } from "./support/programs.ts";
import { serve } from "./support/serve.ts";
import { useTool } from "./support/tools.ts";

const named = (url, name) => url.replace("127.0.0.1", name);
let identity: { key: Buffer; cert: string } | undefined;

function certify() {
  const cwd = folder();
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key";
  const subject = "-subj /CN=test -addext subjectAltName=DNS:*.far.test";
  execFileSync("openssl", `req -x509 ${key} ${subject} -out cert`.split(" "), {
    cwd,
    stdio: "pipe",
  });
  const cert = readFileSync(join(cwd, "cert"), "utf8");
  return { key: readFileSync(join(cwd, "key")), cert };
}

/** Puts TLS before a server on loopback, and returns its address under `<name>.far.test`. */
async function far(address, name) {
  identity ??= certify();
  const trusted = tls.getCACertificates();
  tls.setDefaultCACertificates([identity.cert]);
  const { port, protocol, pathname } = new URL(address);
  const server = tls.createServer(identity, (outer) => {
    const inner = connect(Number(port), "127.0.0.1").on("error", () => outer.destroy());
    outer
      .on("error", () => inner.destroy())
      .pipe(inner)
      .pipe(outer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    tls.setDefaultCACertificates(trusted);
  });
  const origin = `${protocol.replace(":", "s:")}//${name}.far.test:${server.address().port}`;
  return origin + pathname.replace(/\/$/, "");
}

describe.skipIf(!has("openssl"))("HTTPS_PROXY is used for", () => {
  test("the Messages API, with the proxy's login", async () => {
    const [proxy, api] = [await fakeProxy(), await fakeApi("Hello")];
    const ANTHROPIC_BASE_URL = await far(api.env.ANTHROPIC_BASE_URL, "model");
    const HTTPS_PROXY = proxy.url.replace("//", "//me:pass@");
    const run = await chat(["Hi"], { env: { ...api.env, ANTHROPIC_BASE_URL, HTTPS_PROXY } });
    expect(run.stdout).toContain("Hello");
    expect([proxy.hosts, [...proxy.logins]]).toEqual([["model.far.test"], ["Basic bWU6cGFzcw=="]]);
  });

  test("OpenAI, from .env, in lower case and with no scheme", async () => {
    const [proxy, api] = [await fakeProxy(), await fakeResponses()];
    const workspace = folder({ ".env": `https_proxy=${new URL(proxy.url).host}` });
    const env = { ...api.env, OPENAI_BASE_URL: await far(api.url, "model") };
    const run = await chat(["Hi"], { workspace, env, args: ["--model", "openai/gpt-6-luna"] });
    expect([run.code, proxy.hosts]).toEqual([0, ["model.far.test"]]);
  });

  test("pages, search and downloads, while the model on loopback is reached directly", async () => {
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
    expect(`${(await download(url, 100, AbortSignal.timeout(9000))).bytes}`).toContain("Dill");
  });

  test.each([
    ["Telegram", fakeTelegram],
    ["Discord", fakeDiscord],
    ["WeChat", fakeWechat],
    ["WeCom", fakeWecom],
  ])("%s", async (_name, makeFake) => {
    const [proxy, fake] = [await fakeProxy(), await makeFake()];
    fake.settings.api_root = await far(fake.settings.api_root, "chat");
    if (fake.gateway) fake.gateway.url = await far(fake.gateway.url, "gateway");
    const run = await serveOn(fake, { env: { HTTPS_PROXY: proxy.url } });
    fake.hear({ user: fake.users[0], text: "Hi" });
    await run.clock.eventually(() => fake.sent.map(({ text }) => text), 200).toContain("ok");
    const hosts = ["chat.far.test", ...(fake.gateway ? ["gateway.far.test"] : [])];
    expect([...new Set(proxy.hosts)]).toEqual(hosts);
  });

  test("webhooks and MCP servers", async () => {
    const [proxy, paths] = [await fakeProxy(), new Set()];
    const listener = await serve((request, response) => {
      paths.add(request.url);
      response.writeHead(request.url === "/hook" ? 200 : 404).end();
    });
    const config = {
      approvals: { webhook: await far(`${listener}/hook`, "hook") },
      mcp: { servers: { tracker: { url: await far(`${listener}/mcp`, "mcp") } } },
    };
    const run = await chats({ config, env: { HTTPS_PROXY: proxy.url } });
    run.api.script([call("bash", { command: "touch a" })]);
    await run.tell("Go");
    await run.clock.eventually(() => [...paths].sort()).toEqual(["/hook", "/mcp"]);
  });
});

describe("with HTTP_PROXY", () => {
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

  test.each(["near.test", ".near.test", "*.near.test", "other.test, near.test", "a.test *"])(
    "no_proxy=%s is honoured by every client",
    async (no_proxy) => {
      const [proxy, api] = [await fakeProxy({ "a.near.test": "127.0.0.1" }), await fakeApi()];
      const env = { HTTP_PROXY: proxy.url, no_proxy };
      const ANTHROPIC_BASE_URL = named(api.env.ANTHROPIC_BASE_URL, "a.near.test");
      expect((await chat(["Hi"], { env: { ...api.env, ...env, ANTHROPIC_BASE_URL } })).code).toBe(
        0,
      );
      const { url } = await site("Dill");
      expect(await (await fetch(named(url, "a.near.test"))).text()).toBe("Dill");
      expect(await fetched(named(url, "b.near.test"), env)).toContain("ENOTFOUND");
      expect(proxy.hosts).toEqual([]);
    },
  );

  test("the .env of the folder where the command was typed cannot set a proxy", async () => {
    const [proxy, api] = [await fakeProxy({ "model.test": "127.0.0.1" }), await fakeApi()];
    const INIT_CWD = folder({ ".env": `HTTP_PROXY=${proxy.url}` });
    const ANTHROPIC_BASE_URL = named(api.env.ANTHROPIC_BASE_URL, "model.test");
    const env = { ...api.env, ANTHROPIC_BASE_URL, INIT_CWD, npm_lifecycle_event: "chat" };
    expect([(await chat(["Hi"], { env })).code, proxy.hosts]).toEqual([0, []]);
  });
});

test("a proxy that cannot be used is an error, and is not gone round", () => {
  expect(() => useProxy({ HTTPS_PROXY: "socks5://me:pass@127.0.0.1:1" })).toThrow(
    /^HTTPS_PROXY must be an http:\/\/ or https:\/\/ address\. To connect directly/,
  );
});
