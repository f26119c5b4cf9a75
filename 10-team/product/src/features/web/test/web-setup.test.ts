// The web tools in `init` and `doctor`.
import { expect, test } from "vitest";
import { pickleBotNotes } from "../../../../test/support/pickle-bot.ts";
import {
  CONFIG,
  configOf,
  envOf,
  expectInitRefuses,
  expectOneFinding,
  init,
  MODEL_FLAGS,
  wizard,
} from "../../../../test/support/setup.ts";

test("`init --search` saves the key only to .env", async () => {
  const run = await init(["--search", "brave"], { env: { BRAVE_API_KEY: "brave-123456" } });
  expect(run.stdout + run.stderr).not.toContain("brave-123");
  expect(envOf(run.workspace).BRAVE_API_KEY).toBe("brave-123456");
  expect(configOf(run.workspace).websearch).toEqual({
    provider: "brave",
    api_key: "${BRAVE_API_KEY}",
  });
});

test("`init` refuses an address with no scheme", () =>
  expectInitRefuses("--search searxng --search-base localhost:80", "http://"));

test("the wizard's default search needs no setting", async () => {
  const run = await wizard({ args: ["init", ...MODEL_FLAGS] }, [/Web search/]);
  expect([run.code, configOf(run.workspace).websearch]).toEqual([0, undefined]);
});

test("`doctor` warns of a provider with no key", () =>
  expectOneFinding("warning", /^search: brave has no/, {
    [CONFIG]: "websearch: {provider: brave}",
  }));

test("`doctor` tells a pickle-bot user the tools' names, and when crawl4ai is not used", async () => {
  expect(await pickleBotNotes("webread: {provider: crawl4ai}")).toMatch(/web_fetch.*no crawl4ai/s);
  expect(await pickleBotNotes()).not.toContain("crawl4ai");
});
