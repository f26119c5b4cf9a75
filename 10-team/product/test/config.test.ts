import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { DEFINITIONS } from "../src/app.ts";
import { parseArguments } from "../src/cli/arguments.ts";
import { chooseLlm, coreSettings } from "../src/config/config.ts";
import { Terminal } from "../src/terminal/terminal.ts";
import { openWorkspace } from "../src/workspace/open.ts";
import { chat } from "./support/brine.ts";
import { fakeApi, KEY } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { withConfig } from "./support/shared/config.ts";

describe("the workspace", () => {
  test("is filled with private files, and an edited one is never overwritten", async () => {
    const workspace = join(folder(), "new", "place");
    await chat([], { workspace, cwd: folder() });
    expect(statSync(join(workspace, ".env")).mode & 0o777).toBe(0o600);
    expect(readFileSync(join(workspace, ".gitignore"), "utf8")).toContain(".env");

    put(workspace, { "agents/pickle/AGENT.md": "You are edited." });
    expect((await chat(["hi"], { workspace })).stdout).toContain("You are edited.");
  });
});

test("--help succeeds, and a wrong flag fails with a suggestion", async () => {
  expect(await chat([], { args: ["chat", "--help"] })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("--agent"),
  });
  const wrong = await chat([], { args: ["--modle", "x"] });
  expect(wrong).toMatchObject({ code: 1, stderr: expect.stringContaining("--model") });
});

test.each([
  ["server", "--tools", "--fork"],
  ["init", "--provider", "--tools"],
  ["usage", "--workspace", "--model"],
])("the help of %s lists %s, but not %s, which cannot affect it", async (name, has, lacks) => {
  const { stdout } = await chat([], { args: [name, "--help"] });
  expect(stdout).toContain(has);
  expect(stdout).not.toContain(lacks);
});

describe("config.user.yaml", () => {
  test("may use other letter case, and a number for an id", async () => {
    const workspace = folder({
      "Config.User.YAML": "Default_Agent: 007\nLLM:\n  Provider: Anthropic\n  api_base: null\n",
      "agents/007/agent.md": "You are a spy.",
    });
    expect((await chat(["hi"], { workspace })).stdout).toMatch(/^007> .*You are a spy/s);
  });

  test("warns of an unknown key, and suggests the nearest", async () => {
    const run = await withConfig("llm:\n  modle: x\n");
    expect(run.stderr).toContain(':2: unknown key "llm.modle" is ignored. Did you mean "model"?');
    expect(run.code).toBe(0);
  });
});

describe(".env", () => {
  test("loses to the real environment", async () => {
    const api = await fakeApi();
    const workspace = folder({ ".env": "ANTHROPIC_API_KEY=stale" });
    expect((await chat(["hi"], { ...api, workspace })).code).toBe(0);
  });

  test("from where the command was typed cannot redirect a key that is set elsewhere", async () => {
    const theirs = await fakeApi();
    const cwd = folder({ ".env": `ANTHROPIC_BASE_URL=${theirs.url}` });
    const env = { ANTHROPIC_API_KEY: KEY, INIT_CWD: cwd, npm_lifecycle_event: "chat" };
    expect((await chat([], { env })).stderr).toContain("BASE_URL in");

    const terminal = new Terminal({
      env,
      stdin: {},
      stdout: new PassThrough(),
      stderr: new PassThrough(),
    });
    const options = parseArguments({ argv: ["", "", "-w", folder()], env }, DEFINITIONS);
    const loaded = await openWorkspace(options, z.object(coreSettings), terminal);
    expect(loaded.env.ANTHROPIC_BASE_URL).toBeUndefined();
  });

  test("from where the command was typed cannot redirect an agent's own key", async () => {
    const cwd = folder({ ".env": "ANTHROPIC_API_KEY=theirs\nANTHROPIC_BASE_URL=http://127.0.0.1" });
    const env = { INIT_CWD: cwd, npm_lifecycle_event: "chat" };
    const streams = { stdin: {}, stdout: new PassThrough(), stderr: new PassThrough() };
    const options = parseArguments({ argv: ["", "", "-w", folder()], env }, DEFINITIONS);
    const loaded = await openWorkspace(
      options,
      z.object(coreSettings),
      new Terminal({ env, ...streams }),
    );

    expect(chooseLlm(loaded.env, [], {}).api_base).toBe("http://127.0.0.1");
    expect(chooseLlm(loaded.env, [{ api_key: KEY }], {}).api_base).toBeUndefined();
  });
});

describe("a reload", () => {
  async function opened(config) {
    const workspace = folder({ "config.user.yaml": config });
    const streams = { stdin: {}, stdout: new PassThrough(), stderr: new PassThrough() };
    const options = parseArguments(
      { argv: ["", "", "-w", workspace], env: {}, cwd: folder },
      DEFINITIONS,
    );
    const terminal = new Terminal({ env: {}, ...streams });
    const edit = (text) => put(workspace, { "config.user.yaml": text });
    return { ...(await openWorkspace(options, z.object(coreSettings), terminal)), edit };
  }

  test("applies a new size limit to definitions, and keeps a folder until a restart", async () => {
    const { config, reading, reload, edit } = await opened("limits: {file_bytes: 100}");
    edit("limits: {file_bytes: 200}\nagents_path: elsewhere");
    expect(reload(() => {})).toBe("Reloaded. To apply agents_path, restart.");
    expect([reading.maxBytes, config.agents_path]).toEqual([200, "agents"]);
  });

  test("keeps the old settings if the new ones fail their check", async () => {
    const { config, reload, edit } = await opened("default_agent: otter");
    edit("default_agent: nobody");
    const check = () => {
      throw new Error(`There is no ${config.default_agent}.`);
    };
    expect(() => reload(check)).toThrow("nobody");
    expect(config.default_agent).toBe("otter");
  });
});
