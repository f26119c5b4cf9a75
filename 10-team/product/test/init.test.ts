// Needs: telegram, web
// Runs with every feature that there is.

import { chmodSync, existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { PROVIDER_NAMES } from "../src/core/providers.ts";
import { chat, eventually, KEYS, piped, terminal } from "./support/brine.ts";
import { fakeApi, KEY } from "./support/fake-api.ts";
import { folder, put, SAVED } from "./support/files.ts";
import { obedient } from "./support/obedient.ts";
import { snapshot } from "./support/snapshot.ts";

const DOWN = "\x1b[B";
const read = (workspace, name) => readFileSync(join(workspace, name), "utf8");
const configOf = (workspace) => parse(read(workspace, "config.user.yaml"));
const envOf = (workspace) => parseEnv(read(workspace, ".env"));
const init = (args, { input = "", ...options } = {}) =>
  chat(input, { args: ["init", ...args], ...options });

const WORKSPACE_ID = "wrkspc_01Abc";

/** An API whose key is not scoped to a workspace. */
async function scopedApi() {
  const api = await fakeApi();
  const message =
    "This API key is not scoped to a workspace, so this request must include the anthropic-workspace-id header";
  api.otherwise = () =>
    api.headers.at(-1)["anthropic-workspace-id"] === WORKSPACE_ID
      ? obedient
      : { status: 400, type: "invalid_request_error", message };
  return api;
}

describe("init in a script", () => {
  test("saves secrets only to .env, and a chat then works with no environment", async () => {
    const api = await fakeApi(obedient, obedient);
    const flags =
      "--model claude-opus-5-6:high --test --search brave --channels telegram --api 9000";
    const env = { ...api.env, BRAVE_API_KEY: "brave-123456", TELEGRAM_BOT_TOKEN: "12:to#ken'x" };
    const { workspace, ...run } = await init(flags.split(" "), { env });

    expect(run.code).toBe(0);
    expect(run.stdout).toMatch(/Next:\n.* chat/);
    expect(run.stdout + run.stderr).not.toMatch(/sk-test|brave-123|to#ken/);
    expect(envOf(workspace)).toEqual(env);
    expect(statSync(join(workspace, ".env")).mode & 0o777).toBe(0o600);
    expect(configOf(workspace)).toEqual({
      llm: { provider: "anthropic", model: "claude-opus-5-6", thinking: "high" },
      websearch: { provider: "brave", api_key: "${BRAVE_API_KEY}" },
      channels: { telegram: { enabled: true, bot_token: "${TELEGRAM_BOT_TOKEN}" } },
      api: { port: 9000 },
    });
    await chat(["hi"], { workspace });
    const [tested, , real] = api.requests;
    expect(real.model).toBe("claude-opus-5-6");
    // The test call has a chat's settings and tools, and one tool more.
    const ownParts = { system: [], messages: [] };
    expect({ ...tested, ...ownParts, tools: tested.tools.slice(0, -1) }).toEqual({
      ...real,
      ...ownParts,
    });

    const before = snapshot(workspace);
    expect((await init([], { workspace })).stdout).toContain("as they were");
    expect(snapshot(workspace)).toEqual(before);
  });

  test("does not wait for a pipe that stays open", async () => {
    const run = piped({ args: ["init"] });
    expect(await run.exit).toBe(0);
    expect(run.stdout).toContain("practice model");
  });

  test.each(SAVED)("keeps all else in files that are saved %s", async (_, save) => {
    const workspace = folder({
      "config.user.yaml": save("# Mine\nllm:\n  model: claude-opus-5-6 # best\ntheme: light\n"),
      ".env": save("# Keys\nexport ANTHROPIC_API_KEY=old # work\nOTHER=1\n"),
      "agents/pickle/AGENT.md": "You are edited.",
    });
    chmodSync(join(workspace, ".env"), 0o644);
    await init(["--api-key", "-", "--api", "off"], { workspace, input: `${KEY}\r\n` });

    expect(read(workspace, ".env")).toMatch(
      /# Keys\nexport ANTHROPIC_API_KEY=sk\S+ # work *\nOTHER=1/,
    );
    expect(statSync(join(workspace, ".env")).mode & 0o777).toBe(0o600);
    expect(read(workspace, "config.user.yaml")).toMatch(/# Mine.*opus-5-6 # best.*light.*false/s);
    expect(read(workspace, "agents/pickle/AGENT.md")).toBe("You are edited.");
  });

  test("never replaces a saved key with the environment's", async () => {
    const workspace = folder({ ".env": "ANTHROPIC_API_KEY=saved\n" });
    const run = await init([], { workspace, env: { ANTHROPIC_API_KEY: KEY } });
    expect(envOf(workspace).ANTHROPIC_API_KEY).toBe("saved");
    expect(run.stderr).toContain("also in the environment");
  });

  test("does not hand one provider's key or address to the next, and keeps that key", async () => {
    const config =
      "llm: {provider: z_ai, model: zai/glm-5, api_key: z-1, api_base: 'http://z.test'}";
    const workspace = folder({ "config.user.yaml": config });
    await init(["--model", "openai/gpt-6-luna", "--api-key", "o-1"], { workspace });
    expect(configOf(workspace).llm).toEqual({ provider: "openai", model: "gpt-6-luna" });
    expect(envOf(workspace)).toMatchObject({ ZAI_API_KEY: "z-1", OPENAI_API_KEY: "o-1" });
  });

  test("fills the variable that the config names, and keeps a channel that it turns off", async () => {
    const config = "llm: {api_key: '${MINE}'}\nchannels: {discord: {bot_token: abc}}";
    const workspace = folder({ "config.user.yaml": config });
    await init(["--api-key", KEY, "--channels", "none"], { workspace });
    expect(envOf(workspace).MINE).toBe(KEY);
    expect(configOf(workspace).channels.discord).toEqual({ bot_token: "abc", enabled: false });
  });

  test.each([
    ["--provider openai", "needs a model's id. Set it with --model"],
    ["--provider other --model m", "--api-base"],
    ["--api-key -", "The API key is needed"],
    ["--api-key sk-\u201cquoted", "odd character"],
    ["--channels telegram", "the variable TELEGRAM_BOT_TOKEN"],
    ["--channels slack", "Choose from"],
    ["--search searxng --search-base localhost:80", "http://"],
    ["--api 70000", "must be a port"],
    ["--api-key wrong --test", "The key was refused"],
    [`--api-key ${KEY} --test`, "did not call the test tool"],
    ["--anthropic-workspace Default", "starts with wrkspc_"],
    ["--model ollama/m --anthropic-workspace wrkspc_1", "does not go with ollama"],
    [
      "--api-key fine",
      "config.user.yaml:1: limits.model_calls must be",
      "limits: {model_calls: x}",
    ],
  ])("with %s fails, says why, and writes nothing", async (flags, cause, config = "") => {
    const workspace = folder({ "config.user.yaml": config });
    const before = snapshot(workspace);
    const env = { ANTHROPIC_BASE_URL: (await fakeApi()).url };
    const run = await init(flags.split(" "), { workspace, env });
    expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
    expect(run.stderr).not.toContain("brine-init-");
    expect(snapshot(workspace)).toEqual(before);
  });

  test("saves Anthropic's workspace id, tests with it, and takes it out again", async () => {
    const api = await scopedApi();
    const workspace = folder();
    const refused = await init(["--test"], { workspace, env: api.env });
    expect(refused.stderr).toContain("--anthropic-workspace");

    await init(["--test", "--anthropic-workspace", WORKSPACE_ID], { workspace, env: api.env });
    expect(envOf(workspace).ANTHROPIC_WORKSPACE_ID).toBe(WORKSPACE_ID);
    expect((await init(["--test"], { workspace })).stdout).toContain("as they were");

    expect((await init(["--test", "--anthropic-workspace", "none"], { workspace })).code).toBe(1);
    await init(["--anthropic-workspace", "none"], { workspace });
    expect(envOf(workspace).ANTHROPIC_WORKSPACE_ID).toBeFalsy();

    const other = await init([], { env: { ...api.env, ANTHROPIC_WORKSPACE_ID: WORKSPACE_ID } });
    expect(envOf(other.workspace).ANTHROPIC_WORKSPACE_ID).toBe(WORKSPACE_ID);
  });

  test("brings deleted defaults back only when asked, and never touches edited ones", async () => {
    const { workspace } = await init([]);
    rmSync(join(workspace, "skills/git"), { recursive: true });
    put(workspace, { "AGENTS.md": "Mine" });
    await init([], { workspace });
    expect(existsSync(join(workspace, "skills/git"))).toBe(false);
    await init(["--restore"], { workspace });
    expect(existsSync(join(workspace, "skills/git/SKILL.md"))).toBe(true);
    expect(read(workspace, "AGENTS.md")).toBe("Mine");
  });
});

describe("the wizard", () => {
  async function wizard(options, ...steps) {
    const tty = await terminal({ args: ["init"], first: /select/, ...options });
    const open = async () => (await tty.screen()).match(/^\? .*/gm)?.at(-1);
    for (const [question, keys = ""] of steps) {
      await eventually(open).toMatch(question);
      tty.press(keys);
      await tty.screen();
      if (keys !== KEYS.ctrlC) tty.press(KEYS.enter);
    }
    return { ...tty, code: await tty.exit };
  }

  test("hides the key, says why a test call failed, and offers its answers the next time", async () => {
    const api = await fakeApi(obedient, obedient);
    const first = await wizard(
      { env: { ANTHROPIC_BASE_URL: api.url } },
      ...[[/Provider/], [/Model/, "claude-opus-5-6"], [/API key/, "sk-wrong-key"]],
      ...[[/workspace id/], [/test call/]],
      ...[[/What now/], [/Provider/], [/Model.*opus/], [/Address/], [/API key/, KEY]],
      ...[[/workspace id/], [/Web search/], [/Chat platforms/, " "], [/Telegram/, "12:token-abc"]],
      ...[[/HTTP API/], [/API's address/]],
    );
    const { workspace } = first;
    expect(await first.screen()).toMatch(/answered 401.*claude-opus-5-6 answered.*Next:/s);
    expect(first.raw()).not.toMatch(/sk-|token-abc/);
    expect(envOf(workspace)).toEqual({ ...api.env, TELEGRAM_BOT_TOKEN: "12:token-abc" });

    const before = snapshot(workspace);
    api.script({ status: 529, type: "overloaded_error", message: "Overloaded" });
    const second = await wizard(
      { workspace },
      ...[[/Provider/], [/Model.*opus/], [/key.*keeps/], [/workspace id/]],
      ...[[/test call/], [/What now/, DOWN + DOWN]],
      ...[[/Web search/], [/Chat platforms/], [/Telegram.*keeps/], [/HTTP API/], [/API's address/]],
    );
    expect(second.code).toBe(0);
    expect(snapshot(workspace)).toEqual(before);
  });

  test("asks for the workspace id again when the API wants one", async () => {
    const { workspace } = await wizard(
      { env: (await scopedApi()).env },
      ...[[/Provider/], [/Model/], [/API key/], [/workspace id/], [/test call/]],
      ...[[/workspace id/, WORKSPACE_ID], [/Web search/], [/Chat platforms/], [/HTTP API/, "n"]],
    );
    expect(envOf(workspace).ANTHROPIC_WORKSPACE_ID).toBe(WORKSPACE_ID);
  });

  test("shows every provider at once", async () => {
    const tty = await terminal({ args: ["init"], first: /select/ });
    expect((await tty.screen()).split(/\s+/)).toEqual(expect.arrayContaining(PROVIDER_NAMES));
    tty.press(KEYS.ctrlC);
  });

  test("leaves nothing behind after Ctrl-C at its last question", async () => {
    const cwd = folder();
    const run = await wizard(
      { cwd, workspace: join(cwd, "new") },
      ...[[/Provider/], [/Model/], [/API key/, KEY], [/workspace id/], [/test call/, "n"]],
      ...[[/Web search/], [/Chat platforms/], [/HTTP API/], [/API's address/, KEYS.ctrlC]],
    );
    expect(run.code).toBe(130);
    expect(snapshot(cwd)).toEqual({});
  });
});
