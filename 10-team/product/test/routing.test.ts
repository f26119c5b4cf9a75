import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { home } from "../src/base/routing/home.ts";
import { routing } from "../src/base/routing/index.ts";
import { keyFor } from "../src/core/origins.ts";
import { NAME } from "../src/lib/name.ts";
import { runtimeConfig } from "../src/workspace/runtime.ts";
import { chat } from "./support/brine.ts";
import { chats, USER } from "./support/chats.ts";
import { folder } from "./support/files.ts";
import { testChannel } from "./support/test-channel.ts";

const COOK = { "agents/cook/AGENT.md": "You cook." };
const RUNTIME = readFileSync(join(import.meta.dirname, "fixtures/runtime-v1.yaml"), "utf8");
const noRuntime = { read: () => ({ routing: { bindings: [] } }) };

function router(values, warn = () => {}) {
  const bindings = values.map((value) => ({ agent: value, value }));
  return routing({ routing: { bindings }, default_agent: "default" }, noRuntime, {}, warn);
}

test("the most specific binding wins, in whatever order they are written", async () => {
  const ranked = [
    "platform-work:a.b+c:d:room",
    "platform-work:a\\.b\\+c:d:.*",
    "platform-work:(someone-with-a-long-name|a.b.c:d):.*",
    "platform-work:.*:room",
    "platform-(?:work|other):[^ ]{1,99}",
    "platform-.*",
    ".+",
  ];
  const from = { platform: "work", user: "a.b+c:d", chat: "room" };
  for (const [index, best] of ranked.entries()) {
    expect(await router(ranked.slice(index).reverse()).agentFor(from)).toBe(best);
  }
  expect(await router(["work", "platform-work"]).agentFor(from)).toBe("default");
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
  const fake = testChannel();
  const config = `# Mine.
channels:
  test: { account: "\${ACCOUNT}" }
routing:
  bindings: [{ agent: pickle, value: "platform-.*" }]
`;
  const env = { ACCOUNT: fake.settings.account };
  const { api, ask, workspace } = await chats({
    fake,
    env,
    files: { ...COOK, "config.user.yaml": config },
  });
  const persona = async () => (await ask("Hi")) && api.system().slice(0, 8);

  expect(await ask("/route platform-( cook")).toContain("not a usable regular expression");
  expect(await ask("/route .* cok")).toContain('Did you mean "cook"');
  await ask("/route platform-.* cook");
  expect(await ask("/bindings")).toMatch(
    /^```\ncook +platform-\.\*\npickle +platform-\.\*\nThis is/,
  );
  expect(await persona()).toBe("You are ");
  await ask("/clear");
  expect(await persona()).toBe("You cook");
  await ask("/unbind platform-.*");
  expect(await ask("/unbind platform-.*")).toContain("is in config.user.yaml");
  await ask("/clear");
  expect(await persona()).toBe("You are ");

  expect(readFileSync(join(workspace, "config.user.yaml"), "utf8")).toBe(config);
  expect(readFileSync(join(workspace, "config.runtime.yaml"), "utf8")).not.toContain(env.ACCOUNT);
});

test("a runtime file of format 1 opens, and a change keeps all else in it", async () => {
  const text = `${RUNTIME}# A note.\nsources: { other: 007 }\n`;
  const workspace = folder({ ...COOK, "config.runtime.yaml": text });
  testChannel();
  const { stdout } = await chat(["/admin grant test:0123", "/admin", "/session"], { workspace });
  expect(stdout).toMatch(/\w+:11\nAdmins +\w+:22, test:0123\n.*Agent +cook/s);
  const written = readFileSync(join(workspace, "config.runtime.yaml"), "utf8");
  expect(written.replace("  - test:0123\n", "")).toBe(text);
});

test("a runtime file with a no-break space can be changed as well as read", async () => {
  const workspace = folder({
    "config.runtime.yaml": "version:\u00a01\nadmins:\n\t- test:22\n",
  });
  testChannel();
  const { stdout } = await chat(["/admin revoke test:22", "/admin"], { workspace });
  expect(stdout).toMatch(/Admins +none/);
});

test("a newer runtime file is refused untouched", async () => {
  const workspace = folder({ "config.runtime.yaml": "version: 2\n" });
  const { code, stderr } = await chat(["/route pickle"], { workspace });
  expect([code, stderr]).toEqual([1, expect.stringContaining(`newer ${NAME}`)]);
  expect(readFileSync(join(workspace, "config.runtime.yaml"), "utf8")).toBe("version: 2\n");
});

test.each([
  [{ channels: { default_platform: "Test", default_chat_id: "5" } }, "test", "5"],
  [{ channels: { default_platform: "test" } }, "test", "own"],
  [{ channels: {}, default_delivery_source: "platform-test:1:-2" }, "test", "-2"],
  [{ channels: { default_delivery_source: "platform-work:a:b:a:b" } }, "work", "a:b"],
])("unprompted messages go where %j says", (config, platform, chat) => {
  const channels = { ...config.channels, test: { default_chat_id: "own" } };
  const options = { definitions: [{ channel: { name: "test" } }] };
  const site = { options, config: { ...config, channels } };
  expect(home(site, noRuntime).place()).toMatchObject({ platform, chat });
});

test("changes to the runtime config that are made at once are all kept", async () => {
  const runtime = runtimeConfig(folder(), { warn: expect.fail });
  const add = (id) => runtime.change(({ admins }) => ({ admins: [...admins, id] }));
  await Promise.all(["a:1", "a:2", "a:3"].map(add));
  expect(runtime.read().admins).toEqual(["a:1", "a:2", "a:3"]);
});

test("only an owner's direct chat is saved for unprompted messages, and only while they are one", async () => {
  const runtime = runtimeConfig(folder(), { warn: expect.fail });
  let role = "owner";
  const site = { options: { definitions: [] }, config: { channels: {} } };
  const { notice, place } = home(site, runtime, { roleOf: () => role });
  const owner = { platform: "test", user: "11", chat: "11", role: "owner", group: false };
  await notice({ ...owner, chat: "-500", group: true });
  await notice({ ...owner, user: "22", chat: "22", role: "admin" });
  expect(place()).toBeUndefined();
  await notice(owner);
  expect(place()).toMatchObject({ platform: "test", chat: "11" });
  role = "user";
  expect(place()).toBeUndefined();
});
