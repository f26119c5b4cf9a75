import { describe, expect, test } from "vitest";
import { chat } from "./support/brine.ts";
import { fakeApi, KEY } from "./support/fake-api.ts";
import { folder, SAVED } from "./support/files.ts";
import { withConfig } from "./support/shared/config.ts";

describe("the workspace", () => {
  test.each([
    [["-w", "mine", "chat"], {}],
    [["chat", "--workspace", "mine"], {}],
    [["chat", "--", "-w", "mine"], {}],
    [[], { BRINE_WORKSPACE: "mine" }],
  ])("resolves from where %j was typed", async (args, env) => {
    const typedIn = folder({ "mine/agents/pickle/AGENT.md": "You are mine." });
    const script = { npm_lifecycle_event: "chat", INIT_CWD: typedIn };
    const run = await chat(["hi"], { args, env: { ...script, ...env } });
    expect(run.stdout).toContain("You are mine.");
  });

  test("that cannot take one of its defaults warns, and still opens", async () => {
    const workspace = folder({ "agents/pickle": "a file", "agents/otter/AGENT.md": "Hi" });
    const run = await chat(["hi"], { workspace, args: ["-a", "otter"] });
    expect(run).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("default agents/pickle/AGENT.md was not put"),
    });
  });

  test("that is a file gets one message, and a stack trace only on request", async () => {
    const cwd = folder({ taken: "" });
    const run = await chat([], { cwd, args: ["-w", "taken"] });
    expect(run.code).toBe(1);
    expect(run.stderr).toMatch(/^.*taken.* file\b.*\.\n$/);

    const debug = await chat([], { cwd, args: ["-w", "taken"], env: { BRINE_DEBUG: "1" } });
    expect(debug.stderr).toMatch(/\n\s+at /);
  });
});

describe("config.user.yaml", () => {
  test.each(SAVED)("reads the same when saved %s", async (_, save) => {
    const api = await fakeApi();
    const config = `llm:\n  model: claude-opus-5-6 # café\n  api_key: \${MINE}\n  api_base: ${api.url}/v1/\n  max_tokens: 500\n  temperature: 0.7\n`;
    const run = await withConfig(save(config), { env: { MINE: KEY } });

    expect(run).toMatchObject({ code: 0, stderr: "" });
    expect(api.requests[0]).toMatchObject({ model: "claude-opus-5-6", max_tokens: 500 });
    expect(api.headers[0]["anthropic-version"]).toBe("2023-06-01");
  });

  test("may be empty", async () => {
    const api = await fakeApi();
    for (const config of ["", "# nothing\n", "llm:\n"]) {
      expect(await withConfig(config, api)).toMatchObject({ code: 0, stderr: "" });
    }
  });

  test("with an api_base and no key still calls that server", async () => {
    const api = await fakeApi();
    await withConfig(`llm:\n  api_base: ${api.url}`);
    expect(api.requests).toHaveLength(1);
  });

  const bomb = [..."bcdefgh"].map(
    (name, at) => `${name}: &${name} [${`*${"abcdefg"[at]},`.repeat(9)}]`,
  );
  test.each([
    ["llm:\n  max_tokens: lots", ':2: llm.max_tokens must be a number, not "lots"'],
    ["llm:\n\n  max_tokens: 0", ":3: llm.max_tokens must be more than 0"],
    ["llm:\n  provider: acme", ":2: llm.provider must be anthropic"],
    ["llm:\n  api_base: localhost:80", ":2: llm.api_base must be an http:// or https:// address"],
    ["llm:\n  api_key: ${UNSET}", ":2: llm.api_key needs UNSET, which is not set"],
    ["llm:\n  model: a\n  Model: b", ': "model" is set twice'],
    ["llm: {}\nllm: {}", ':2: "llm" is set twice'],
    ["- a list", ':1: the file must be "key: value" lines'],
    ["llm:\n  model: a\n api_key: sk-hidden", ":3: this is not valid YAML"],
    ["llm:\n  api_key:sk-hidden", ':1: llm must be "key: value" lines'],
    [`a: ${"[".repeat(50)}${"]".repeat(50)}`, "nested over 32 deep"],
    [["a: &a [x]", ...bomb].join("\n"), "expands too far"],
    [Buffer.from([0x23, 0xc4, 0xe3, 0xba, 0xc3]), ":1: the encoding of this text is unclear"],
    ["]".repeat(1e6), "too many values"],
    ["#".repeat(1024 * 1024 + 1), "over the limit of 1 MiB"],
  ])("with fault %# stops, and names the cause", async (config, message) => {
    const run = await withConfig(config);

    expect(run.stderr).toMatch(/^\S*config\.user\.yaml.*\n$/);
    expect(run.stderr).toContain(message);
    expect(run.stderr).not.toContain("sk-hidden");
    expect(run.code).toBe(1);
  });
});

describe(".env", () => {
  test.each(SAVED)("reads the same when saved %s", async (_, save) => {
    const api = await fakeApi();
    const lines = `# café\nexport ANTHROPIC_API_KEY="${KEY}"\nanthropic_base_url = ${api.url}\n`;
    const run = await chat(["hi"], { workspace: folder({ ".env": save(lines) }) });
    expect(run).toMatchObject({ stdout: "pickle> ok\n", stderr: "" });
  });

  test("is read from where the command was typed, but only under a package script", async () => {
    const api = await fakeApi();
    const cwd = folder({ ".env": `ANTHROPIC_API_KEY=${KEY}\nANTHROPIC_BASE_URL=${api.url}` });

    const direct = await chat(["hi"], { cwd, env: { INIT_CWD: cwd } });
    expect(direct.stdout).toContain("[practice model]");
    const scripted = await chat(["hi"], { env: { INIT_CWD: cwd, npm_lifecycle_event: "chat" } });
    expect(scripted.stdout).toBe("pickle> ok\n");
  });

  test("warns of a line that it cannot read, without repeating it", async () => {
    const run = await chat([], { workspace: folder({ ".env": "A=1\nsk-hidden\n" }) });
    expect(run.stderr).toContain(".env:2: this line is ignored");
    expect(run.stderr).not.toContain("sk-hidden");
  });
});

test("a key that has lost its indentation is told where it belongs", async () => {
  const run = await chat([], { workspace: folder({ "config.user.yaml": "llm:\nMax-Tokens: 5" }) });
  expect(run.stderr).toContain(':2: unknown key "Max-Tokens" is ignored. Indent it under llm.');
});

test.each(["otter/AGENT.md.txt", "otter.md"])("agents/%s does not go unmentioned", async (name) => {
  const workspace = folder({ [`agents/${name}`]: "You are Otter." });
  const run = await chat([], { workspace, args: ["-a", "otter"] });
  expect(run.stderr).toMatch(/otter(\.md)? is left out, as it is not a folder with/);
});

test.each(["config.yaml", "config.user.yaml.txt"])(
  "a config in %s is pointed out",
  async (name) => {
    const run = await chat([], { workspace: folder({ [name]: "default_agent: otter" }) });
    expect(run.stderr).toContain(`${name} is not read. Name it config.user.yaml.`);
  },
);
