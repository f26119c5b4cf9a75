import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sqliteStore } from "../src/base/store/index.ts";
import { COMMAND, NAME } from "../src/lib/name.ts";
import { chat } from "./support/brine.ts";
import { doctor } from "./support/doctor.ts";
import { fakeApi, KEY } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { obedient } from "./support/obedient.ts";
import { manualClock, server } from "./support/server.ts";
import { CONFIG, expectOneFinding } from "./support/setup.ts";
import { snapshot } from "./support/snapshot.ts";

const env = { ANTHROPIC_API_KEY: KEY };

async function workspaceWith(files) {
  const { workspace } = await chat([], { args: ["init"] });
  put(workspace, files);
  return workspace;
}

test("a sound workspace passes, untouched, and the model is called only with --test", async () => {
  const api = await fakeApi(obedient, obedient);
  const workspace = await workspaceWith({});
  await (await server({ workspace })).stop();
  const before = snapshot(workspace);

  const run = await chat([], { workspace, args: ["doctor"], env: api.env });
  expect(run).toMatchObject({ code: 0, stderr: "" });
  expect(run.stdout).toMatch(/database is sound\n.*Not running.*\n\n0 faults, 0 warnings\.\n$/);
  expect(api.requests).toEqual([]);

  const tested = await doctor({ workspace, args: ["--test"], env: api.env });
  expect(tested.of("ok")).toContain("model: anthropic/claude-sonnet-5-6 answered a test call");
  expect(snapshot(workspace)).toEqual(before);
});

test("a workspace that does not exist is a fault, and is not made", async () => {
  const cwd = folder();
  const run = await chat([], { cwd, args: ["doctor", "-w", "none"] });
  expect(run.code).toBe(1);
  expect(run.stdout).toMatch(
    new RegExp(String.raw`^FAULT +workspace .*\n +Fix: Run \`${COMMAND} init\``, "m"),
  );
  expect(snapshot(cwd)).toEqual({});
});

test("an agent that the next start will add is not missed", async () => {
  expect((await doctor({ workspace: folder(), env })).of("fault")).toEqual([]);
});

test("no key is a fault, and so is a refused one, which is not shown", async () => {
  const workspace = await workspaceWith({});
  expect((await doctor({ workspace })).of("fault")).toEqual([expect.stringContaining("no key")]);
  const wrong = { ...(await fakeApi()).env, ANTHROPIC_API_KEY: "sk-wrong-123456" };
  const run = await doctor({ workspace, args: ["--test"], env: wrong });
  expect(run.of("fault")).toEqual([expect.stringContaining("The key was refused")]);
  expect(run.stdout).not.toContain("sk-wrong");
});

test.each([
  ["fault", /^config: .*:1: llm.max_tokens/, CONFIG, "llm: {max_tokens: lots}"],
  ["fault", /^agents: default_agent: .*"pickle"\?/, CONFIG, "default_agent: pikle"],
  ["fault", /^agents: The agent "a"/, "agents/a/AGENT.md", "---\nmax_concurrency: 0\n---"],
  ["fault", /^skills: The skill "a"/, "skills/a/SKILL.md", "No description"],
  ["fault", /^templates: .*is empty/, "prompts/a.md", ""],
  ["fault", /spare keys are not used/, "keys.json", "{"],
  [
    "fault",
    /^model: other\/m has no address/,
    CONFIG,
    "llm: {provider: other, model: m, api_key: k}",
  ],
  ["fault", /^bindings: .*no agent "x"/, CONFIG, "routing: {bindings: [{agent: x, value: a}]}"],
  ["fault", /^bindings: .*regular exp/, CONFIG, "routing: {bindings: [{agent: pickle, value: (}]}"],
  ["fault", /^delivery: default_platform/, CONFIG, "channels: {default_platform: pager}"],
  ["fault", new RegExp(`^owner: .*newer ${NAME}`), "config.runtime.yaml", "version: 2"],
  ["fault", new RegExp(`^defaults: .*newer ${NAME}`), ".state/scaffold.json", '{"version":2}'],
  ["fault", /^state: .*not a database/, ".state/server.db", "rubbish".repeat(100)],
  ["warning", /^config: .*unknown key "thme"/, CONFIG, "thme: dark"],
  ["warning", /^owner: .*owner.md:2/, "owner.md", "Identifiers:\n- me"],
])("finds one %s, with a fix: %s", async (status, finding, file, content) => {
  await expectOneFinding(status, finding, { [file]: content });
});

test("warns of secrets that others can read", async () => {
  const workspace = await workspaceWith({});
  chmodSync(join(workspace, ".env"), 0o644);
  expect((await doctor({ workspace, env })).of("warning")).toEqual([
    `workspace: ${workspace}/.env is open to other users.`,
  ]);
});

test("sees a running server's undelivered messages", async () => {
  const workspace = await workspaceWith({});
  const store = await sqliteStore(join(workspace, ".state/server.db"), manualClock());
  const data = { text: "hi", trouble: { reason: "The bot is blocked." } };
  await store.queue("undelivered").add({ id: "1", lane: "test:1", data });
  await store.queue("outbox").add({ id: "2", lane: "test:2", data: { text: "on its way" } });
  const run = await doctor({ workspace, env }).finally(store.close);
  expect(run.of("ok")).toContain("server: Running");
  expect(run.of("warning")).toEqual([
    "state: 1 message to test:1 could not be delivered. The bot is blocked.",
  ]);
});
