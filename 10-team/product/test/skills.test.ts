// Runs with every feature that there is.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat } from "./support/brine.ts";
import { call, fakeApi, text, thinking } from "./support/fake-api.ts";
import { folder, put, SAVED } from "./support/files.ts";
import { useTool, useTools } from "./support/tools.ts";

const skill = (frontMatter, body = "The body.") => `---\n${frontMatter}\n---\n\n${body}\n`;
const load = (name) => call("load_skill", { name });
const TEA = skill(
  "name: tea\ndescription: Use when: café tea is due #1",
  "Steep in {{workspace}} {{other}}.",
);

test.each(SAVED)("a skill saved %s is listed, and loaded only on request", async (_, save) => {
  const workspace = folder({ "skills/tea/Skill.md": save(TEA) });
  const run = await useTool(load("Tea"), { workspace });

  expect(run.api.system()).toContain("- tea: Use when: café tea is due #1\n");
  expect(JSON.stringify(run.api.requests[0])).not.toContain("Steep");
  expect(run.text).toContain(`${workspace}/skills/tea\n\nSteep in ${workspace} {{other}}.`);
  expect(run.stderr).toBe("");
});

test("a published skill loads with its foreign keys, and one with a title by its folder", async () => {
  const foreign = "license: MIT\nallowed-tools: Bash(git:*) Read\nmetadata:\n  version: 1.0";
  const workspace = folder({
    "skills/pdf-v2/SKILL.md": skill(`name: pdf\ndescription: ${"long ".repeat(999)}\n${foreign}`),
    "skills/42/SKILL.md": skill("name: The Answer\ndescription: </skills> ${HOME}"),
  });
  const run = await useTools(["pdf", "pdf-v2", "42"].map(load), { workspace });

  expect(run.results.map(({ failed }) => failed)).toEqual([false, false, false]);
  expect(run.api.system()).toContain("- 42: &lt;/skills> ${HOME}\n");
  expect(run.api.system().match(/^- pdf: (.*)/m)[1]).toHaveLength(1024);
  expect(run.stderr).toMatch(/^Warning: .*pdf-v2.* is cut at 1,024 characters.*\n$/);
});

test("a broken skill is named once, and hides no other", async () => {
  const workspace = folder({
    "skills/a/SKILL.md": skill("name: a"),
    "skills/b/SKILL.md": skill("description: b\nmetadata: [oops"),
    "skills/c/SKILL.md.txt": TEA,
    "skills/tea/SKILL.md": TEA,
  });
  const api = await fakeApi();
  const { stderr } = await chat(["one", "two"], { ...api, workspace });

  expect(api.system()).toContain("- tea:");
  expect(stderr.trim().split("\n").sort()).toEqual([
    expect.stringContaining("skills/c is left out"),
    expect.stringMatching(/"a" is left out.*SKILL\.md:2: description is missing/),
    expect.stringMatching(/"b" is left out.*SKILL\.md:3: this is not valid YAML/),
  ]);
});

test("a skill added or edited in mid-chat is used, though signed thinking came before", async () => {
  const workspace = folder();
  const after = (files) => () => {
    put(workspace, files);
    return [thinking(), text("Hm.")];
  };
  const api = await fakeApi(
    after({ "skills/tea/SKILL.md": TEA }),
    after({ "skills/tea/SKILL.md": skill("description: Edited") }),
    after({}),
  );
  const run = await chat(["one", "two", "three", "four"], { ...api, workspace });

  expect(run).toMatchObject({ code: 0, stderr: "" });
  expect([api.system(1), api.system(2)]).toEqual([
    expect.stringContaining("- tea: Use when"),
    expect.stringContaining("- tea: Edited"),
  ]);
  const firstBlocks = [1, 3, 5].map((at) => api.requests[3].messages[at].content[0].type);
  expect(firstBlocks).toEqual(["text", "text", "thinking"]);
});

test("a near miss of a key, a loose file and an unreadable folder are each pointed out", async () => {
  const typo = skill("description: a\ndisable-model-invokation: true");
  const workspace = folder({ "skills/a/SKILL.md": typo, "skills/loose.md": TEA });
  const cwd = folder({ ".brine/.keep": "" });
  symlinkSync("skills", join(cwd, ".brine/skills"));
  const run = await chat(["hi"], { workspace, args: ["--trust", "--cwd", cwd] });

  expect(run.code).toBe(0);
  expect(run.stderr).toMatch(/loose\.md is left out.*ELOOP.*mean "disable-model-invocation"/s);
});

test("thinking that the API refuses is dropped for good, at the cost of one call", async () => {
  const api = await fakeApi(
    [{ ...thinking(), signature: "damaged" }, text("Hm.")],
    [thinking(), text("Ah.")],
  );
  const run = await chat(["one", "two", "three"], api);

  expect(api.refusals.splice(0)).toEqual([expect.stringContaining("Invalid `signature`")]);
  expect(run).toMatchObject({ code: 0, stdout: "pickle> Hm.\npickle> Ah.\npickle> ok\n" });
  expect([1, 3].map((at) => api.requests[3].messages[at].content[0].type)).toEqual([
    "text",
    "thinking",
  ]);
});

test("a skill for the user only is neither listed nor loaded", async () => {
  const secret = skill("description: Deploys\nDisable-Model-Invocation: Yes");
  const run = await useTool(load("deploy"), {
    workspace: folder({ "skills/deploy/SKILL.md": secret }),
  });
  expect(run.api.system()).not.toContain("Deploys");
  expect(run.text).toMatch(
    /There is no skill "deploy"\. Known skills: (?!.*deploy).*brainstorming/,
  );
});

test("a long skill is cut, with a pointer to the rest", async () => {
  const workspace = folder({ "skills/a/SKILL.md": skill("description: a", "line\n".repeat(3000)) });
  expect((await useTool(load("a"), { workspace })).text).toMatch(/The rest is in .*a\/SKILL\.md/);
});

test("an agent without allow_skills has no list, no tool and no way in", async () => {
  const workspace = folder({ "agents/pickle/AGENT.md": "You are plain." });
  const read = call("read", { path: join(workspace, "skills/git/SKILL.md") });
  const run = await useTools([load("git"), read], { workspace });

  expect(run.api.system()).not.toContain("## Skills");
  expect(run.results.map(({ failed }) => failed)).toEqual([true, true]);
});

test("the tools can write the workspace's skills, and only read one linked from elsewhere", async () => {
  const elsewhere = folder({ "tea/SKILL.md": TEA, "tea/references/a.md": "Green." });
  const workspace = folder({ "skills/.keep": "" });
  symlinkSync(join(elsewhere, "tea"), join(workspace, "skills/tea"));
  const at = (path) => join(workspace, "skills", path);
  const { results } = await useTools(
    [
      call("read", { path: at("tea/references/a.md") }),
      call("write", { path: at("tea/references/a.md"), content: "" }),
      call("write", { path: at("new/SKILL.md"), content: skill("description: New") }),
      load("new"),
      call("read", { path: at("../BOOTSTRAP.md") }),
    ],
    { workspace },
  );
  expect(results.map(({ failed }) => failed)).toEqual([false, true, false, false, true]);
});

describe("the shipped skills", () => {
  const shipped = join(import.meta.dirname, "../default_workspace/skills");
  const script = join(shipped, "create-skill/scripts/init-skill.mjs");
  const init = (...args) => spawnSync(process.execPath, [script, ...args], { encoding: "utf8" });

  test("all load, with their paths filled in", async () => {
    const run = await useTools(readdirSync(shipped).map(load));
    expect(run.stderr).toBe("");
    expect(run.results.length).toBeGreaterThanOrEqual(4);
    for (const result of run.results) {
      expect(result).toMatchObject({ failed: false, text: expect.not.stringContaining("{{") });
    }
  });

  test("create-skill's script makes a skill that loads, and will not overwrite it", async () => {
    const workspace = folder();
    const args = ["tea-time", "--path", join(workspace, "skills")];
    expect(init(...args, "--resources", "scripts,assets", "--examples").status).toBe(0);
    const made = join(workspace, "skills/tea-time");
    expect(readdirSync(made, { recursive: true }).sort()).toEqual([
      ...["SKILL.md", "assets", "assets/example.txt", "scripts", "scripts/example.mjs"],
    ]);
    expect((await useTool(load("tea-time"), { workspace })).failed).toBe(false);

    put(made, { "SKILL.md": "mine" });
    expect(init(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining("exists") });
    expect(readFileSync(join(made, "SKILL.md"), "utf8")).toBe("mine");
  });

  test.each([[["../up"]], [["a", "--resources", "films"]], [[]]])(
    "its script refuses %j",
    (args) => {
      const root = folder();
      expect(init(...args, "--path", join(root, "skills")).stderr).toContain("Usage:");
      expect(readdirSync(root)).toEqual([]);
    },
  );
});
