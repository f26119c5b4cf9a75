import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat, eventually, piped, terminal } from "./support/brine.ts";
import { doctor } from "./support/doctor.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { calling, delta, fakeOpenai, finish } from "./support/fake-openai.ts";
import { folder, put } from "./support/files.ts";
import { obedient } from "./support/obedient.ts";
import { snapshot } from "./support/snapshot.ts";

const CONFIG = "config.user.yaml";
const obedientApi = async (...script) =>
  Object.assign(await fakeApi(...script), { otherwise: obedient });

/** `said("cache")` gives that check's findings, as "status: message". */
async function live({ args = [], ...options }) {
  const run = await doctor({ args: ["--live", ...args], ...options });
  const said = (name) =>
    run.checks
      .filter(({ check }) => check === name)
      .map(({ status, message }) => `${status}: ${message}`)
      .join("\n");
  const statuses = ["reply", "tool", "cache", "image"].map((name) => said(name).split(":")[0]);
  return { ...run, said, statuses: statuses.join(" ") };
}

describe("the model", () => {
  test("is sent a chat's own request, and only the usage is kept", async () => {
    const api = await obedientApi();
    const workspace = folder({
      [CONFIG]: "llm: {thinking: high, max_tokens: 9000}",
      "AGENTS.md": "Mind the jars.",
      "extensions/more.js": `export default (pi) =>
        pi.on("before_agent_start", (event) => ({ systemPrompt: event.systemPrompt + " Extended." }));`,
    });
    await chat([], { workspace });
    const before = snapshot(workspace);
    const run = await live({ workspace, env: api.env });

    expect(run).toMatchObject({ code: 0, statuses: "ok ok ok ok" });
    expect(run.said("spent")).toMatch(/^note: 5 calls, .*\$0\.0/);
    const after = snapshot(workspace);
    const changed = Object.keys(after).filter((name) => after[name][3] !== before[name]?.[3]);
    const [ledger] = readdirSync(join(workspace, ".state/usage"));
    expect(changed).toEqual([".state/usage", `.state/usage/${ledger}`]);

    const tokens = Number(/about ([\d,]+) tokens/.exec(run.said("live"))[1].replace(",", ""));
    const used = api.usage.flatMap(Object.values).reduce((sum, each) => sum + each);
    expect(used / tokens).toBeGreaterThan(0.7);
    expect(used / tokens).toBeLessThan(1.1);

    await chat(["hi"], { workspace, env: api.env });
    const [first, real] = [api.requests[0], api.requests[5]];
    expect(api.system(0)).toMatch(/Mind the jars.*Extended/s);
    expect(first.tools.at(-1).name).toBe("connection_test");
    expect({ ...first, tools: first.tools.slice(0, -1), messages: [] }).toEqual({
      ...real,
      messages: [],
    });
  });

  test("is not called until the cost is shown, and at a terminal agreed to", async () => {
    const api = await obedientApi();
    const tty = await terminal({ args: ["doctor", "--live"], env: api.env, first: /choose>/ });
    expect(await tty.screen()).toMatch(/5 calls to anthropic\/.* about \$0\.0\d+.*\nMake these/);
    tty.press("2\r");
    expect(await tty.exit).toBe(0);
    expect(api.requests).toEqual([]);

    let shown;
    api.script(() => {
      shown = run.stderr;
      return { status: 401 };
    });
    const run = piped({ args: ["doctor", "--live", "--json"], env: api.env });
    await run.exit;
    expect(shown).toMatch(/5 calls to .* about \$/);
  });

  test("can run no other tool, even one that is allowed", async () => {
    const others = [call("bash", { command: "touch ran" }), call("ls", {})];
    const api = await obedientApi(
      [call("write", { path: "ran", content: "x" }), ...others],
      "Ok then",
    );
    const workspace = folder({ [CONFIG]: "tools: {permissions: {connection_test: deny}}" });
    const run = await live({
      workspace,
      env: api.env,
      args: ["--yes", "--tools", "write,bash,ls"],
    });
    expect(api.results(1)).toMatchObject(Array(3).fill({ failed: true }));
    expect(api.results(1)[1].text).toContain("Not run");
    expect(existsSync(join(workspace, "files/ran"))).toBe(false);
    expect(run.said("tool")).toMatch(/^ok/);
  });

  test("is stopped if it never stops calling tools", async () => {
    const api = await fakeApi();
    api.otherwise = ({ messages }) => [call("ls", { path: `${messages.length}` })];
    const run = await live({ env: api.env });
    expect(run.said("reply")).toMatch(/^fault: .*no answer/);
    expect(api.requests).toHaveLength(4);
  });

  const refused = (message, status = 400) => ({ status, type: "invalid_request_error", message });
  const fine = (times) => Array(times).fill(obedient);
  test.each([
    ["refuses the tools", [refused("tools.3: bad schema")], "fault note note note", /bad schema/],
    ["calls no tool", [...fine(1), "I cannot."], "ok fault ok ok", /did not call.*I cannot/],
    ["makes up the result", [...fine(2), "It is 12"], "ok fault ok ok", /did not repeat/],
    ["refuses the result", [...fine(2), refused("no reasoning")], "ok fault note note", /no reas/],
    ["is a Claude that is blind", [...fine(4), "I see none"], "ok ok ok fault", /did not reach/],
    ["refuses the image", [...fine(4), refused("image: unsupported")], "ok ok ok fault", /unsupp/],
  ])("that %s is a fault", async (_, script, statuses, cause) => {
    const run = await live({ env: (await obedientApi(...script)).env });
    expect(run).toMatchObject({ code: 1, statuses });
    expect(run.of("fault")).toEqual([expect.stringMatching(cause)]);
  });

  test("that never reads the cache that it writes is a fault", async () => {
    const workspace = folder({
      "extensions/clock.js": `let turn = 0; export default (pi) =>
        pi.on("before_agent_start", (event) => ({ systemPrompt: ++turn + event.systemPrompt }));`,
    });
    const run = await live({ workspace, env: (await obedientApi()).env });
    expect(run.said("cache")).toMatch(/^fault: Each turn pays to write/);
  });

  test("is tried again as in a chat, but no fallback model stands in for it", async () => {
    const api = await obedientApi(refused("Overloaded", 529), obedient, refused("Gone", 404));
    const workspace = folder({ [CONFIG]: "fallback_models: [claude-opus-5-6]" });
    const run = await live({ workspace, env: api.env, sleep: async () => {} });
    expect(run.said("reply")).toMatch(/^warning: .*tried again.*Overloaded.*\nok/);
    expect(run.said("tool")).toMatch(/^fault: .*Gone/);
    expect(api.requests.map(({ model }) => model)).not.toContain("claude-opus-5-6");
  });

  test("of an agent with no tools is sent none, and the other agents' models are named", async () => {
    const api = await obedientApi();
    const agent = "---\nmodel: claude-opus-5-6\ntools: []\n---\nYou talk.";
    const { workspace } = await chat([], { workspace: folder() });
    put(workspace, { "agents/plain/AGENT.md": agent });
    const run = await live({ workspace, env: api.env, args: ["--agent", "plain"] });
    expect(run.code).toBe(0);
    expect(api.requests.filter(({ tools }) => tools)).toEqual([]);
    expect(run.said("live")).toMatch(/other models.*pickle\.\n.*claude-opus-5-6/);
  });

  test("is left at Ctrl-C, which is no fault of its own", async () => {
    const api = await fakeApi({ content: [], breakAt: "message_delta", by: "hang" });
    const run = piped({ args: ["doctor", "--live", "--json"], env: api.env });
    await eventually(() => api.requests.length).toBe(1);
    run.host.emit("SIGINT");
    expect(await run.exit).toBe(130);
    expect(JSON.parse(run.stdout).ok).toBe(false);
    expect(run.stdout).not.toContain('fault"');
  });

  /** A chat completions server that does as it is asked, up to the image. */
  async function otherServer(model, atImage, provider = "other") {
    const repeat = [delta({ content: "" }), finish("stop")];
    const script = ["one two three", calling("connection_test", { word: "brine" }), repeat];
    const api = await fakeOpenai(provider, ...script, "done", atImage);
    Object.defineProperty(repeat[0].choices[0].delta, "content", {
      get: () => api.sent("tool").at(-1).content,
    });
    return await live({
      env: api.env,
      // Long enough for a Claude to cache, whatever features add to the prompt.
      workspace: folder({ "AGENTS.md": "Mind the jars. ".repeat(1200) }),
      args: ["--model", `${provider}/${model}`],
    });
  }

  test.each([
    ["note", { status: 400, error: { message: "this model does not support image input" } }],
    ["note", { status: 404, error: { message: "No endpoints found that support image input" } }],
    ["note", { status: 400, error: { message: "unknown variant `image_url`, expected `text`" } }],
    ["note", "I am a text model."],
    ["fault", { status: 400, error: { message: "Could not decode the image" } }],
    ["fault", { status: 503, error: { message: "Down. Write to support." } }],
  ])("with no cache is no fault, and gets a %s for %j at the image", async (status, atImage) => {
    const run = await otherServer("small", atImage);
    expect(run).toMatchObject({ statuses: `ok ok note ${status}`, ok: status === "note" });
    expect(run.said("live")).toContain("price is not known");
  });

  test("that is a Claude behind a gateway with no cache is a fault", async () => {
    const run = await otherServer("anthropic/claude-sonnet-5-6", "none", "openrouter");
    expect(run.said("cache")).toMatch(/^fault: Nothing was cached/);
  });
});
