import { chmodSync, existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { defineChannel } from "../src/base/channels/define.ts";
import { base } from "../src/base/index.ts";
import { draftOf } from "../src/cli/init/draft.ts";
import { save } from "../src/cli/init/files.ts";
import { platformSettings } from "../src/core/channel.ts";
import { PROVIDER_NAMES } from "../src/core/providers.ts";
import { chat, KEYS, piped, terminal } from "./support/brine.ts";
import { fakeApi, KEY } from "./support/fake-api.ts";
import { folder, put, SAVED } from "./support/files.ts";
import { obedient } from "./support/obedient.ts";
import { configOf, envOf, expectInitRefuses, init, read, wizard } from "./support/setup.ts";
import { snapshot } from "./support/snapshot.ts";

const DOWN = "\x1b[B";
/** The base, and a chat platform that needs a token. */
const definitions = [
  base,
  defineChannel({
    name: "pager",
    settings: platformSettings.extend({ token: z.string() }),
    secrets: { token: "The pager's token" },
  }),
];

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
    const flags = "--model claude-opus-5-6:high --test --channels pager";
    const env = { ...api.env, PAGER_TOKEN: "12:to#ken'x" };
    const { workspace, ...run } = await init(flags.split(" "), { env, definitions });

    expect(run.code).toBe(0);
    expect(run.stdout).toMatch(/Next:\n.* chat/);
    expect(run.stdout + run.stderr).not.toMatch(/sk-test|to#ken/);
    expect(envOf(workspace)).toEqual(env);
    expect(statSync(join(workspace, ".env")).mode & 0o777).toBe(0o600);
    expect(configOf(workspace)).toEqual({
      llm: { provider: "anthropic", model: "claude-opus-5-6", thinking: "high" },
      channels: { pager: { enabled: true, token: "${PAGER_TOKEN}" } },
    });
    await chat(["hi"], { workspace, definitions });
    const [tested, , real] = api.requests;
    expect(real.model).toBe("claude-opus-5-6");
    // The test call has a chat's settings and tools, and one tool more.
    const ownParts = { system: [], messages: [] };
    expect({ ...tested, ...ownParts, tools: tested.tools.slice(0, -1) }).toEqual({
      ...real,
      ...ownParts,
      // It is made before any chat app is set up.
      tools: real.tools.filter(({ name }) => name !== "message_person"),
    });

    const before = snapshot(workspace);
    expect((await init([], { workspace, definitions })).stdout).toContain("as they were");
    expect(snapshot(workspace)).toEqual(before);
  });

  test("does not wait for a pipe that stays open", async () => {
    const run = piped({ args: ["init"] });
    expect(await run.exit).toBe(0);
    expect(run.stdout).toContain("practice model");
  });

  test.each(SAVED)("keeps all else in files that are saved %s", async (_, encode) => {
    const workspace = folder({
      "config.user.yaml": encode("# Mine\nllm:\n  model: claude-opus-5-6 # best\ntheme: light\n"),
      ".env": encode("# Keys\nexport ANTHROPIC_API_KEY=old # work\nOTHER=1\n"),
      "agents/pickle/AGENT.md": "You are edited.",
    });
    chmodSync(join(workspace, ".env"), 0o644);
    await init(["--api-key", "-", "--thinking", "low"], { workspace, input: `${KEY}\r\n` });

    expect(read(workspace, ".env")).toMatch(
      /# Keys\nexport ANTHROPIC_API_KEY=sk\S+ # work *\nOTHER=1/,
    );
    expect(statSync(join(workspace, ".env")).mode & 0o777).toBe(0o600);
    expect(read(workspace, "config.user.yaml")).toMatch(/# Mine.*opus-5-6 # best.*low.*light/s);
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
    const config = "llm: {api_key: '${MINE}'}\nchannels: {pager: {token: abc}}";
    const workspace = folder({ "config.user.yaml": config });
    await init(["--api-key", KEY, "--channels", "none"], { workspace, definitions });
    expect(envOf(workspace).MINE).toBe(KEY);
    expect(configOf(workspace).channels.pager).toEqual({ token: "abc", enabled: false });
  });

  test.each([
    ["--provider openai", "needs a model's id. Set it with --model"],
    ["--provider other --model m", "--api-base"],
    ["--api-key -", "The API key is needed"],
    ["--api-key sk-\u201cquoted", "odd character"],
    ["--channels slack", "Choose from"],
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
    await expectInitRefuses(flags, cause, {
      config,
      env: { ANTHROPIC_BASE_URL: (await fakeApi()).url },
    });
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

  test("never leaves a config that names a secret which it could not save", async () => {
    const workspace = folder({ "config.user.yaml": "theme: dark\n", ".env/in-the-way": "" });
    const draft = draftOf({ written: {}, real: {}, saved: {} });
    draft.set("llm.api_key", "${MINE}");
    draft.variables.MINE = KEY;
    await expect(save(workspace, draft)).rejects.toThrow(".env");
    chmodSync(join(workspace, ".env"), 0o700);
    expect(configOf(workspace)).toEqual({ theme: "dark" });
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
  test("hides the key, says why a test call failed, and offers its answers the next time", async () => {
    const api = await fakeApi(obedient, obedient);
    const first = await wizard(
      { env: { ANTHROPIC_BASE_URL: api.url }, definitions },
      ...[[/Provider/], [/Model/, "claude-opus-5-6"], [/API key/, "sk-wrong-key"]],
      ...[[/workspace id/], [/test call/]],
      ...[[/What now/], [/Provider/], [/Model.*opus/], [/Address/], [/API key/, KEY]],
      ...[
        [/workspace id/],
        [/time zone/, "new york"],
        [/Chat platforms/, " "],
        [/pager/, "12:token-abc"],
      ],
    );
    const { workspace } = first;
    expect(await first.screen()).toMatch(/answered 401.*claude-opus-5-6 answered.*Next:/s);
    expect(first.raw()).not.toMatch(/sk-|token-abc/);
    expect(envOf(workspace)).toEqual({ ...api.env, PAGER_TOKEN: "12:token-abc" });

    const before = snapshot(workspace);
    api.script({ status: 529, type: "overloaded_error", message: "Overloaded" });
    const second = await wizard(
      { workspace, definitions },
      ...[[/Provider/], [/Model.*opus/], [/key.*keeps/], [/workspace id/]],
      ...[[/test call/], [/What now/, DOWN + DOWN]],
      ...[[/time zone.*America.New_York/], [/Chat platforms/], [/pager.*keeps/]],
    );
    expect(second.code).toBe(0);
    expect(snapshot(workspace)).toEqual(before);
  });

  test("asks for the workspace id again when the API wants one", async () => {
    const { workspace } = await wizard(
      { env: (await scopedApi()).env },
      ...[[/Provider/], [/Model/], [/API key/], [/workspace id/], [/test call/]],
      [/workspace id/, WORKSPACE_ID],
      [/time zone/],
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
      { cwd, workspace: join(cwd, "new"), definitions },
      ...[[/Provider/], [/Model/], [/API key/, KEY], [/workspace id/], [/test call/, "n"]],
      [/time zone/],
      [/Chat platforms/, KEYS.ctrlC],
    );
    expect(run.code).toBe(130);
    expect(snapshot(cwd)).toEqual({});
  });
});
