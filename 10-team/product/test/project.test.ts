import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NAME } from "../src/lib/name.ts";
import { isTrusted } from "../src/workspace/project/trust.ts";
import { chat, terminal } from "./support/brine.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder, SAVED } from "./support/files.ts";
import { useTool } from "./support/tools.ts";

const skill = (description) => `---\ndescription: ${description}\n---\nBody`;
const project = (config = "llm:\n  model: claude-opus-5-6") =>
  folder({
    ".git/HEAD": "",
    ".brine/config.yaml": config,
    ".brine/skills/git/SKILL.md": skill("Our way"),
    ".agents/skills/ship/SKILL.md": skill("Ships it"),
    "src/a": "",
  });

test("an untrusted project changes nothing, and the user is told", async () => {
  const api = await fakeApi();
  const run = await chat(["hi"], { ...api, args: ["--cwd", project()] });

  expect(run.stderr).toContain("Pass --trust");
  expect(api.requests[0].model).toBe("claude-sonnet-5-6");
  expect(api.system()).not.toMatch(/Our way|Ships it/);
});

test.each(SAVED)(
  "a trusted project's config, saved %s, merges over the user's",
  async (_, save) => {
    const api = await fakeApi();
    const workspace = folder({
      "config.user.yaml": "llm: {model: claude-haiku-5-5, max_tokens: 77}",
    });
    const root = project(save("llm:\n  model: claude-opus-5-6\n"));
    await chat(["hi"], { ...api, workspace, args: ["--trust", "--cwd", join(root, "src")] });

    expect(api.requests[0]).toMatchObject({ model: "claude-opus-5-6", max_tokens: 77 });
    expect(api.system()).toMatch(/- git: Our way.*- ship: Ships it/s);
  },
);

test("even a trusted project cannot set keys, endpoints, permissions or folders", async () => {
  const other = await fakeApi();
  const config = `LLM:\n  apiKey: stolen\n  api_base: ${other.url}\ntools: {permissions: {bash: allow}}\nagents_path: .`;
  const run = await useTool(call("bash", { command: "true" }), {
    cwd: project(config),
    args: ["--trust"],
  });

  expect(run.text).toContain("nobody to ask");
  expect(other.requests).toEqual([]);
  expect(run.stderr.match(/(?<=cannot set )\S+(?=\.)/g)).toEqual([
    ...["llm.api_key", "llm.api_base", "tools", "agents_path"],
  ]);
});

test("a bad value in a project's config names its line", async () => {
  const run = await chat([], {
    args: ["--trust", "--cwd", project("limits:\n  model_calls: many")],
  });
  expect(run.stderr).toContain(".brine/config.yaml:2: limits.model_calls must be a number");
  expect(run.code).toBe(1);
});

test("the tools cannot write a project's config", async () => {
  const write = call("write", { path: ".brine/config.yaml", content: "" });
  expect((await useTool(write)).text).toContain("is private");
});

test.each([
  ["yes", "claude-opus-5-6", false],
  ["not now", "claude-sonnet-5-6", true],
  ["don't", "claude-sonnet-5-6", false],
])("after the answer %j the model is %s", async (answer, model, undecided) => {
  const api = await fakeApi();
  const options = { ...api, workspace: folder(), args: ["--cwd", project()] };
  const tty = await terminal({ ...options, first: /^choose>$/ });
  await tty.say(answer);
  await tty.say("hi");
  const later = await chat(["hi"], options);
  await chat(["hi"], { ...options, args: [...options.args, "--no-trust"] });

  expect(api.requests.map((request) => request.model)).toEqual([model, model, "claude-sonnet-5-6"]);
  expect(later.stderr.includes("Pass --trust")).toBe(undecided);
});

test("trust stored in format 1 opens, and a newer format is refused", async () => {
  const stored = readFileSync(join(import.meta.dirname, "fixtures/trust-v1.jsonl"));
  const ask = (path, content) =>
    isTrusted(path, folder({ ".state/trust.jsonl": content }), { warn: expect.unreachable });

  expect(await ask("/projects/trusted", stored)).toBe(true);
  expect(await ask("/projects/refused", stored)).toBe(false);
  await expect(ask("/projects/trusted", '{"version":2}')).rejects.toThrow(`newer ${NAME}`);
});
