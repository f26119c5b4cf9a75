// The flags and files of the systems that Brine follows.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat } from "./support/brine.ts";
import { extended } from "./support/extensions.ts";
import { fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";

const extension = (name) =>
  `export default (pi) => pi.registerTool({ name: "${name}", description: "A tool", parameters: { type: "object" }, execute: () => "ok" });`;
const skill = (name) => `---\nname: ${name}\ndescription: About ${name}\n---\nDo it.`;

async function start(args, files = {}, lines = ["hi"]) {
  const api = await fakeApi();
  const run = await chat(lines, { ...api, args, workspace: folder(files) });
  const tools = api.requests[0]?.tools?.map(({ name }) => name) ?? [];
  return { ...run, api, tools };
}

test.each([
  [
    ["--no-builtin-tools", "-e", "ext.ts"],
    ["own", "given"],
  ],
  [
    ["-nbt", "-ne", "-e", "ext.ts", "-t", "+read"],
    ["read", "given"],
  ],
  [["-nt"], []],
  [
    ["-t", "g*,own", "-xt", "grep"],
    ["glob", "own"],
  ],
])("%j offers %j", async (args, tools) => {
  const files = { "ext.ts": extension("given"), "extensions/own.ts": extension("own") };
  expect(await start(args, files)).toMatchObject({ code: 0, tools });
});

test("--tools with a minus takes from the usual tools, and a mistyped name is refused", async () => {
  const { tools } = await start(["--tools", "-bash"]);
  expect([tools.includes("read"), tools.includes("bash")]).toEqual([true, false]);
  expect(await start(["-xt", "bsh"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"bash"'),
  });
});

test("a model can be named by its family", async () => {
  const { api } = await start(["--model", "sonnet:high"], {}, ["hi", "/model opus-4.6", "hi"]);
  expect(api.requests).toMatchObject([
    { model: "claude-sonnet-5-6", output_config: { effort: "high" } },
    { model: "claude-opus-4-6" },
  ]);
});

test("the flags for the prompt, skills, templates and sessions", async () => {
  const { api, workspace, stdout } = await start(
    [
      ...["-nc", "-na", "-ns", "--skill", "mine/dill", "-np", "--prompt-template", "jar.md"],
      ...["--system-prompt", "Be brief.", "--append-system-prompt", "more.md"],
      ...["--session-dir", "kept", "-n", "-nc"],
    ],
    {
      "files/AGENTS.md": "Project rules",
      "mine/dill/SKILL.md": skill("dill"),
      "jar.md": "Fill $1",
      "more.md": "Be kind.",
    },
    ["/jar two", "/help", "/session"],
  );
  expect(api.system()).toMatch(
    /^Be brief\.\n\nBe kind\..*<skills>\n- dill: About dill\n<\/skills>/s,
  );
  expect(api.system()).not.toContain("Project rules");
  expect(api.said()).toEqual(["user: Fill two"]);
  expect(stdout).not.toContain("/explain");
  expect(stdout).toContain("-nc");
  expect(readdirSync(join(workspace, "kept"), { recursive: true }).join()).toContain(".jsonl");
});

test("a flag that Brine lacks says what to do, and does not show its value", async () => {
  const { code, stderr } = await start(["--api-key=sk-mine"]);
  expect({ code, stderr }).toEqual({
    code: 1,
    stderr: expect.stringContaining("put the key in .env"),
  });
  expect(stderr).not.toContain("sk-mine");
});

test("skills are found in groups, one with a bad name loads with a warning, and an override wins", async () => {
  const { api, stderr } = await start([], {
    "skills/pdf/SKILL.md": skill("pdf--processing"),
    "skills/cloned/skills/dill/SKILL.md": skill("dill"),
    "skills/cloned/node_modules/x/SKILL.md": skill("hidden"),
    "files/AGENTS.md": "Shared rules",
    "files/AGENTS.override.md": "My rules",
  });
  expect(stderr.match(/^Warning.*/gm)).toEqual([expect.stringContaining('"pdf--processing"')]);
  expect(api.system()).toMatch(/My rules.*- dill: .*- pdf--processing: /s);
  expect(api.system()).not.toMatch(/About hidden|Shared rules/);
});

test("the list of commands for a program has extensions', templates and skills only", async () => {
  const body = 'pi.registerCommand("salt", { description: "Salt", handler() {} });';
  const { session } = await extended(await fakeApi(), body);
  const named = Object.groupBy(session.getCommands(), ({ source }) => source);
  expect(named).toMatchObject({ extension: [{ name: "salt" }], prompt: [{ name: "explain" }] });
  expect(named.skill.length).toBeGreaterThan(0);
});
