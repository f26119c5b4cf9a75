// Every service is reached by a name that only the proxy can find, and over TLS, as real ones are.
import { describe, expect, test } from "vitest";
import { download } from "../src/lib/download.ts";
import { useProxy } from "../src/lib/proxy.ts";
import { far, named } from "./support/behind-proxy.ts";
import { chat } from "./support/brine.ts";
import { fakeApi } from "./support/fake-api.ts";
import { fakeProxy } from "./support/fake-proxy.ts";
import { fakeResponses } from "./support/fake-responses.ts";
import { folder } from "./support/files.ts";
import { has } from "./support/programs.ts";
import { serve } from "./support/serve.ts";

const page = () => serve((_request, response) => response.end("Dill"));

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

  test("downloads", async () => {
    const proxy = await fakeProxy();
    useProxy({ HTTPS_PROXY: proxy.url });
    const { bytes } = await download(
      await far(await page(), "page"),
      100,
      AbortSignal.timeout(9000),
    );
    expect([`${bytes}`, proxy.hosts]).toEqual(["Dill", ["page.far.test"]]);
  });
});

describe("with HTTP_PROXY", () => {
  test.each(["near.test", ".near.test", "*.near.test", "other.test, near.test", "a.test *"])(
    "no_proxy=%s is honoured by the model's client and by fetch",
    async (no_proxy) => {
      const [proxy, api] = [await fakeProxy({ "a.near.test": "127.0.0.1" }), await fakeApi()];
      const env = { HTTP_PROXY: proxy.url, no_proxy };
      const ANTHROPIC_BASE_URL = named(api.env.ANTHROPIC_BASE_URL, "a.near.test");
      expect((await chat(["Hi"], { env: { ...api.env, ...env, ANTHROPIC_BASE_URL } })).code).toBe(
        0,
      );
      const url = await page();
      expect(await (await fetch(named(url, "a.near.test"))).text()).toBe("Dill");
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
