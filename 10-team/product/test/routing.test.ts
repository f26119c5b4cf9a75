// Needs: telegram

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { home } from "../src/base/routing/home.ts";
import { routing } from "../src/base/routing/index.ts";
import { keyFor } from "../src/core/origins.ts";
import { runtimeConfig } from "../src/workspace/runtime.ts";
import { chat } from "./support/brine.ts";
import { chats, USER } from "./support/chats.ts";
import { folder } from "./support/files.ts";

const COOK = { "agents/cook/AGENT.md": "You cook." };
const RUNTIME = readFileSync(join(import.meta.dirname, "fixtures/runtime-v1.yaml"), "utf8");
const noRuntime = { read: () => ({ routing: { bindings: [] } }) };

function router(values, warn = () => {}) {
  const bindings = values.map((value) => ({ agent: value, value }));
  return routing({ routing: { bindings }, default_agent: "default" }, noRuntime, {}, warn);
}

test("the most specific binding wins, in whatever order they are written", async () => {
  const ranked = [
    "platform-wecom:a.b+c:d:room",
    "platform-wecom:a\\.b\\+c:d:.*",
    "platform-wecom:(someone-with-a-long-name|a.b.c:d):.*",
    "platform-wecom:.*:room",
    "platform-(?:wecom|telegram):[^ ]{1,99}",
    "platform-.*",
    ".+",
  ];
  const from = { platform: "wecom", user: "a.b+c:d", chat: "room" };
  for (const [index, best] of ranked.entries()) {
    expect(await router(ranked.slice(index).reverse()).agentFor(from)).toBe(best);
  }
  expect(await router(["wecom", "platform-wecom"]).agentFor(from)).toBe("default");
});

test("no pattern can hang the server, and a bad one is named and passed over", async () => {
  const warnings = [];
  const routes = router(["(.*a)*b", "platform-(", ".*"], (text) => warnings.push(text));
  expect(await routes.agentFor({ platform: "x", user: "a".repeat(200), chat: "a" })).toBe(".*");
  expect(warnings).toEqual([expect.stringContaining('"platform-(" is not a usable')]);
});

test("ids with a dot or a colon stay apart", () => {
  const ids = [
    ["a:b", "c"],
    ["a", "b:c"],
    ["a%3Ab", "c"],
    ["a.b", "c"],
    ["a", "b", "c"],
  ];
  expect(new Set(ids.map((each) => keyFor(...each))).size).toBe(ids.length);
});

test.each([
  ["per-guild", ["in the group", "theirs"]],
  ["per-guild-peer", ["theirs"]],
  ["main", ["direct", "in the group", "theirs", "mine again"]],
])("dm_scope %s decides who shares a session", async (dm_scope, heard) => {
  const { api, ask } = await chats({ config: { dm_scope } });
  await ask("direct");
  await ask("in the group", { group: "-500" });
  await ask("theirs", { group: "-500", user: USER });
  if (dm_scope === "main") await ask("mine again");
  expect(api.said().flatMap((line) => /^user: ([^<].*)/.exec(line)?.[1] ?? [])).toEqual(heard);
});

test("/route binds a source, a session keeps its agent, and the user's config is never written", async () => {
  const first = await chats({ files: COOK });
  const config = `# Mine.
channels:
  telegram: { bot_token: "\${TOKEN}", api_root: "${first.fake.settings.api_root}" }
routing:
  bindings: [{ agent: pickle, value: "platform-.*" }]
`;
  const env = { TOKEN: first.fake.settings.bot_token };
  const { api, ask, workspace } = await first.restart({
    env,
    files: { "config.user.yaml": config },
  });
  const persona = async () => (await ask("Hi")) && api.system().slice(0, 8);

  expect(await ask("/route platform-( cook")).toContain("not a usable regular expression");
  expect(await ask("/route .* cok")).toContain('Did you mean "cook"');
  await ask("/route platform-.* cook");
  expect(await ask("/bindings")).toMatch(/^cook +platform-\.\*\npickle +platform-\.\*\nThis is/);
  expect(await persona()).toBe("You are ");
  await ask("/clear");
  expect(await persona()).toBe("You cook");
  await ask("/unbind platform-.*");
  expect(await ask("/unbind platform-.*")).toContain("is in config.user.yaml");
  await ask("/clear");
  expect(await persona()).toBe("You are ");

  expect(readFileSync(join(workspace, "config.user.yaml"), "utf8")).toBe(config);
  expect(readFileSync(join(workspace, "config.runtime.yaml"), "utf8")).not.toContain(env.TOKEN);
});

test("a runtime file of format 1 opens, and a change keeps all else in it", async () => {
  const text = `${RUNTIME}# A note.\nsources: { other: 007 }\n`;
  const workspace = folder({ ...COOK, "config.runtime.yaml": text });
  const { stdout } = await chat(["/admin grant discord:0123", "/admin", "/session"], { workspace });
  expect(stdout).toMatch(/telegram:11\nAdmins +telegram:22, discord:0123\n.*Agent +cook/s);
  const written = readFileSync(join(workspace, "config.runtime.yaml"), "utf8");
  expect(written.replace("  - discord:0123\n", "")).toBe(text);
});

test("a runtime file with a no-break space can be changed as well as read", async () => {
  const workspace = folder({
    "config.runtime.yaml": "version:\u00a01\nadmins:\n\t- telegram:22\n",
  });
  const { stdout } = await chat(["/admin revoke telegram:22", "/admin"], { workspace });
  expect(stdout).toMatch(/Admins +none/);
});

test("a newer runtime file is refused untouched", async () => {
  const workspace = folder({ "config.runtime.yaml": "version: 2\n" });
  const { code, stderr } = await chat(["/route pickle"], { workspace });
  expect([code, stderr]).toEqual([1, expect.stringContaining("newer Brine")]);
  expect(readFileSync(join(workspace, "config.runtime.yaml"), "utf8")).toBe("version: 2\n");
});

test.each([
  [{ channels: { default_platform: "Discord", default_chat_id: "5" } }, "discord", "5"],
  [{ channels: { default_platform: "discord" } }, "discord", "own"],
  [{ channels: {}, default_delivery_source: "platform-telegram:1:-2" }, "telegram", "-2"],
  [{ channels: { default_delivery_source: "platform-wecom:a:b:a:b" } }, "wecom", "a:b"],
])("unprompted messages go where %j says", (config, platform, chat) => {
  const settingsOf = () => ({ default_chat_id: "own" });
  expect(home({ config, settingsOf, runtime: noRuntime }).place()).toMatchObject({
    platform,
    chat,
  });
});

test("changes to the runtime config that are made at once are all kept", async () => {
  const runtime = runtimeConfig(folder(), { warn: expect.fail });
  const add = (id) => runtime.change(({ admins }) => ({ admins: [...admins, id] }));
  await Promise.all(["a:1", "a:2", "a:3"].map(add));
  expect(runtime.read().admins).toEqual(["a:1", "a:2", "a:3"]);
});
