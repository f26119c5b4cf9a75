// The four answers, what each leaves behind, and the checks of rules in the config.

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { createConsent } from "../src/base/permissions/index.ts";
import { sqliteStore } from "../src/base/store/index.ts";
import { combine } from "../src/engine/combine.ts";
import { createMonitor } from "../src/engine/monitor.ts";
import { DAY } from "../src/lib/duration.ts";
import { runtimeConfig } from "../src/workspace/runtime.ts";
import { chat, terminal } from "./support/brine.ts";
import { addDefinition } from "./support/definitions.ts";
import { doctor } from "./support/doctor.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { manualClock } from "./support/server.ts";
import { useTool } from "./support/tools.ts";

const PAGES = { hostRules: ["visit"] };
const QUESTION = /^choose>$/;
const bash = (command) => call("bash", { command });
const configOf = (permissions) => ({
  "config.user.yaml": JSON.stringify({ tools: { permissions } }),
});

test("the fourth answer saves the rule that it shows, until that is revoked", async () => {
  const api = await fakeApi(["echo a", "echo b", "echo c", "echo d"].map(bash));
  const tty = await terminal(api);
  await tty.say("go", QUESTION);
  expect(await tty.screen()).toMatch(/3\) no\s+4\) from now on, allow bash\(echo \*\)/);
  await tty.say("3", QUESTION);
  await tty.say("n", QUESTION);
  await tty.say("4");
  expect(api.results().map(({ text }) => text[0])).toEqual(["N", "N", "c", "d"]);

  const { workspace } = tty;
  expect((await useTool(bash("echo e"), { workspace })).text).toMatch(/^e/);
  const [, id] = /(\w+) +bash\(echo \*\): allow/.exec(
    (await chat(["/permissions"], { workspace })).stdout,
  );
  await tty.say(`/permissions revoke ${id}`);
  expect(await useTool(bash("echo e"), { workspace })).toMatchObject({
    failed: true,
    text: expect.stringContaining('set "bash(echo *)" to allow'),
  });
});

test("a deny rule wins over --yes, and a rule with a pattern draws no warning", async () => {
  const workspace = folder(configOf({ "bash(touch *)": "deny" }));
  for (const command of ["env touch a", "t=touch; $t a"]) {
    const run = await useTool(bash(command), { workspace, args: ["--yes"] });
    expect(run).toMatchObject({ failed: true, text: expect.stringContaining("bash(touch *)") });
    expect(readdirSync(run.cwd)).toEqual([]);
    expect(run.stderr).not.toContain("Warning");
  }
});

test("/permissions revokes a rule of the config by its id, and `all` leaves those", async () => {
  const text = 'tools:\n  permissions:\n    "bash(ls *)": allow\n    write: deny # mine\n';
  const workspace = folder({ "config.user.yaml": text });
  cpSync(
    join(import.meta.dirname, "fixtures/runtime-v1-rules.yaml"),
    join(workspace, "config.runtime.yaml"),
  );
  const { stdout } = await chat(["/permissions", "/permissions revoke all"], { workspace });
  expect(stdout.match(/Revoked.*/g)).toEqual(["Revoked bash(echo *): allow"]);

  const api = await fakeApi([bash("ls")]);
  const [, id] = /(\w+) +bash\(ls \*\)/.exec(stdout);
  await chat([`/permissions revoke ${id}`, "go"], { workspace, env: api.env });
  expect(api.results()[0].text).toContain("nobody to ask");
  expect(readFileSync(join(workspace, "config.user.yaml"), "utf8")).toBe(
    "tools:\n  permissions:\n    write: deny # mine\n",
  );
});

describe("the permissions feature", () => {
  const OUTSIDE = { kind: "outside", reason: "This chat has read a page." };
  const SHELL = { tool: { name: "bash", asks: true }, input: { command: "ls -l" } };
  const WRITE = { tool: { name: "write" }, input: { path: "AGENTS.md" }, concern: OUTSIDE };
  const FETCH = {
    tool: { name: "visit" },
    input: { url: "https://a.test/?b" },
    concern: OUTSIDE,
  };
  const ORDER = { tool: { name: "order", asks: true }, input: {}, concern: OUTSIDE };

  async function feature(configured = {}, more = {}) {
    const clock = manualClock();
    const store = await sqliteStore(undefined, clock);
    onTestFinished(store.close);
    const runtime = runtimeConfig(folder(), { warn: expect.fail });
    const hooks = combine([{ versionOfJob: () => "v1" }]);
    const config = { tools: { permissions: configured } };
    const warnings = [];
    const made = createConsent({
      warn: (text) => warnings.push(text),
      options: { ...clock, definitions: [PAGES], ...more },
      config,
      store,
      runtime,
      hooks: () => hooks,
      monitor: createMonitor(() => hooks, clock.now, expect.fail),
    });
    const run = made.feature.wrapTool(async () => "ran");
    const asked = [];
    /** With no `choice` there is nobody to ask. */
    function attempt(call, choice, { session = "one", ...sender } = {}) {
      const select = async (...shown) => asked.push(shown) && choice;
      return run(call, {
        sender: { platform: "cli", user: "me", role: "owner", ...sender },
        session: { id: session, agent: {} },
        signal: new AbortController().signal,
        ui: choice === undefined ? undefined : { select },
      }).catch(String);
    }
    return { attempt, asked, clock, runtime, warnings };
  }

  test("gives a concern's reason in the question and in the refusal", async () => {
    const { attempt, asked } = await feature();
    expect(await attempt(WRITE)).toMatch(
      /^Error: Not run.*nobody to ask. This chat has read a page/,
    );
    expect(await attempt(WRITE, 0)).toBe("ran");
    expect(asked[0].slice(0, 2)).toEqual([
      "Allow write?\n  path: AGENTS.md\nThis chat has read a page.",
      ["yes, once", "always in this chat", "no"],
    ]);
  });

  test("lets --yes and the config allow a call with a concern", async () => {
    for (const { attempt } of [
      await feature({}, { yes: true }),
      await feature({ write: "allow", "visit(a.test)": "allow" }),
    ]) {
      expect([await attempt(WRITE), await attempt(FETCH)]).toEqual(["ran", "ran"]);
    }
  });

  test("holds a grant to its tool, concern, session and role, and for 30 days", async () => {
    const { attempt, clock } = await feature({ "bash(ls -a)": "ask" });
    await attempt(SHELL, 1, { role: "admin" });
    const helper = { session: "two", delegate: { root: "one" } };
    expect([await attempt(SHELL), await attempt(SHELL, undefined, helper)]).toEqual(["ran", "ran"]);
    const refusals = [
      await attempt({ ...SHELL, concern: OUTSIDE }),
      await attempt({ ...SHELL, input: { command: "ls -a" } }),
      await attempt({ ...ORDER, concern: undefined }),
      await attempt(SHELL, undefined, { session: "two" }),
      await attempt(SHELL, undefined, { role: "user" }),
    ];
    await attempt(WRITE, 1);
    expect(await attempt(WRITE)).toBe("ran");
    refusals.push(await attempt({ ...WRITE, concern: { kind: "credential", reason: "A key." } }));
    clock.advance(30 * DAY);
    refusals.push(await attempt(SHELL));
    for (const refusal of refusals) expect(refusal).toContain("nobody to ask");
  });

  test("saves only a narrow rule for a call with a concern, and applies it under one", async () => {
    const { attempt, asked } = await feature();
    const calls = [FETCH, ORDER, { ...SHELL, concern: OUTSIDE }];
    for (const each of calls) await attempt(each, 3);
    expect(asked.map(([, options]) => options[3].split("allow ")[1])).toEqual([
      "visit(a.test)",
      "order",
      "bash(ls *)",
    ]);
    for (const each of calls) expect(await attempt(each)).toBe("ran");
    expect(await attempt({ ...FETCH, input: { url: "https://b.test/" } })).toContain("nobody");
  });

  test("lets a saved rule with a pattern allow nothing, if its tool takes none", async () => {
    const { attempt, runtime, warnings } = await feature();
    await runtime.change(() => ({ saved_rules: [{ allow: "order(a.test)" }] }));
    expect(await attempt(ORDER)).toContain("nobody to ask");
    expect(warnings).toEqual([expect.stringContaining("It allows nothing")]);
  });

  test("offers to save a rule only to the owner", async () => {
    const { attempt, asked } = await feature();
    await attempt(SHELL, 0, { role: "admin" });
    await attempt(SHELL, 0);
    expect(asked.map(([, answers]) => answers.length)).toEqual([3, 4]);
  });

  test("keeps a job's rule from a later job with the same id and text", async () => {
    const { attempt } = await feature();
    const job = (generation) => ({ schedule: { job: "disk", version: "v1", generation } });
    await attempt(SHELL, 3, job());
    expect(await attempt(SHELL, undefined, job())).toBe("ran");
    expect(await attempt(SHELL, undefined, job("second"))).toContain("nobody to ask");
  });
});

describe("doctor", () => {
  test("names a mistyped tool, with the nearest", async () => {
    const workspace = folder({
      "config.user.yaml": JSON.stringify({
        tools: { permissions: { wirte: "deny", Find: "ask", salt: "ask" } },
      }),
      "config.runtime.yaml": "saved_rules:\n  - allow: bash(ls\n",
      "agents/cook/AGENT.md": "---\ntools: [raed]\n---\nYou cook.",
      "extensions/salt.ts": `export default (pi) => pi.registerTool({
        name: "salt", description: "Salt", parameters: { type: "object" }, execute() {} })`,
    });
    const { of, code } = await doctor({ workspace });
    const own = (status) => of(status).filter((text) => text.startsWith("tools:"));
    expect([code, own("fault")]).toEqual([1, [expect.stringMatching(/"wirte".*mean "write"/)]]);
    expect(own("warning")).toEqual([
      expect.stringMatching(/cook\/AGENT.md.*"raed".*mean "read"/),
      expect.stringMatching(/saved_rules.*bash\(ls must be/),
    ]);
  });

  test.each([
    ["bash(rm *", "must be a tool, or be like"],
    ["bash()", "must be a tool, or be like"],
    ["bsah(rm *)", 'so try "bash"'],
    ["read(.env)", "only bash and visit take"],
    ["absent(a.test)", "only bash and visit take"],
    ["bash(curl * | sh)", "must name one plain command"],
    ["bash(echo 'a)", "is not closed"],
    ["visit(https://a.test/b)", "must name a host"],
  ])("and a start both refuse the rule %s", async (rule, cause) => {
    addDefinition(PAGES);
    const workspace = folder(configOf({ [rule]: "deny" }));
    expect((await doctor({ workspace })).of("fault").join()).toContain(cause);
    const { code, stderr } = await chat([], { workspace });
    expect([code, stderr]).toEqual([1, expect.stringContaining("config.user.yaml:1")]);
  });
});
