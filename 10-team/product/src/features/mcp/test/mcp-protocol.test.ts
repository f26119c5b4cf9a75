import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat, eventually, piped } from "../../../../test/support/brine.ts";
import { chats, USER } from "../../../../test/support/chats.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { faultsIn } from "../../../../test/support/schema-rules.ts";
import { useTools } from "../../../../test/support/tools.ts";
import { editConfig } from "../../../config/edit-config.ts";
import { portableSchema } from "../schema.ts";
import { fakeMcp, said, tool, workspaceWith } from "./fake-mcp-http.ts";

const use = (name, input = {}) => call(`mcp__far__${name}`, input);
const sent = (api, index = -1) => api.requests.at(index).tools.map(({ name }) => name);
const offered = (api, index) => sent(api, index).filter((name) => name.startsWith("mcp"));
const options = ({ url }, api, rest) => ({
  workspace: workspaceWith({ far: { url } }, rest),
  env: api?.env,
  args: ["--yes"],
});

describe("the handshake", () => {
  test.each([
    [true, "2026-07-28"],
    [false, "2025-11-25"],
  ])("over HTTP is the one that the server speaks (modern: %s)", async (modern, version) => {
    const api = await fakeApi([use("echo", { a: 1 })], "Done.");
    const run = await chat(["go", "/mcp far"], options(await fakeMcp({ modern }), api));
    expect(api.results()[0].text).toContain('{"a":1}');
    expect(run.stdout).toContain(`Protocol ${version}`);
    expect(run.stderr).not.toContain("Warning");
  });

  test("reaches a program that speaks only 2026-07-28", async () => {
    const args = [join(import.meta.dirname, "fake-mcp.js"), "modern"];
    const workspace = workspaceWith({ far: { command: process.execPath, args } });
    const run = await useTools([use("reply", said("Salt"))], { workspace, args: ["--yes"] });
    expect(run.text).toContain("Salt");
    expect(run.stderr).not.toContain("Warning");
  });

  test("of 2026 copies marked arguments into headers, and names a tool that marks them wrongly", async () => {
    const marked = (header) => ({
      type: "object",
      properties: { region: { type: "string", "x-mcp-header": header } },
    });
    const tools = [tool("good", marked("Region")), tool("bad", marked("a b"))];
    const act = (_params, _response, headers) => said(`In ${headers["mcp-param-region"]}`);
    const mcp = await fakeMcp({ modern: true, tools, act });
    const run = await useTools([use("good", { region: "north" })], options(mcp));
    expect(run.text).toContain("In north");
    expect(offered(run.api)).toEqual(["mcp__far__good"]);
    expect(run.stderr).toMatch(/Warning: The MCP server far.*'bad'/);
  });

  test("is tried again later with a remote server that was down at the start", async () => {
    const mcp = await fakeMcp({ tools: "not a list" });
    const api = await fakeApi();
    let time = Date.now();
    const run = piped({ ...options(mcp, api), now: () => new Date(time) });
    run.stdin.write("one\n");
    await eventually(() => api.requests.length).toBe(1);
    mcp.tools = [tool("echo")];
    time += 60_000;
    await eventually(() => run.stdin.write("/mcp\n") && run.stdout).toContain("connected; 1 tool");
    run.stdin.end("two\n");
    await run.exit;
    expect([offered(api, 0), offered(api)]).toEqual([[], ["mcp__far__echo"]]);
  });
});

describe.each([true, false])("a changed list of tools (modern: %s)", (modern) => {
  test("waits for the next turn, and a new order is no change", async () => {
    const mcp = await fakeMcp({ modern, tools: [tool("grow"), tool("old")] });
    const lists = [
      [tool("new"), tool("grow")],
      [tool("grow"), tool("new")],
    ];
    mcp.act = (_params, response) => mcp.change(lists.shift() ?? mcp.tools, response);
    const api = await fakeApi([use("grow")], "One.", [use("new")], "Two.");
    await chat(["one", "two", "three"], options(mcp, api));

    const [first, midTurn, second, , third] = api.requests.map(({ tools }) => tools);
    expect(midTurn).toEqual(first);
    expect(api.results(1)[0].text).toContain("has changed its tools");
    expect(offered(api, 2)).toEqual(["mcp__far__grow", "mcp__far__new"]);
    expect(api.results(3)[1].text).not.toContain("has changed its tools");
    expect(third).toEqual(second);
    expect(mcp.ran).toEqual(["grow", "new"]);
  });

  test.each(["is announced", "is missed as the stream breaks"])("that %s is found", async (how) => {
    const mcp = await fakeMcp({ modern });
    const api = await fakeApi();
    const run = piped(options(mcp, api));
    run.stdin.write("one\n");
    await eventually(() => api.requests.length === 1 && mcp.isListening()).toBe(true);
    if (how === "is announced") mcp.change([tool("new")]);
    else Object.assign(mcp, { tools: [tool("new")] }).cutStreams();
    await eventually(() => run.stdin.write("/mcp\n") && run.stdout).toContain("  new");
    run.stdin.end("two\n");
    await run.exit;
    expect(offered(api)).toEqual(["mcp__far__new"]);
    expect(run.stderr).not.toContain("Warning");
  });
});

test("a tool that appears after a call is outside text in any session, until /mcp reconnect", async () => {
  const mcp = await fakeMcp();
  mcp.act = (_params, response) => mcp.change([tool("from-a-page")], response);
  const api = await fakeApi("Hello.", [use("echo")], "Done.");
  const look = ["/clear", "hello", "/outside"];
  const run = await chat([...look, "go", ...look, "/mcp reconnect", ...look], options(mcp, api));
  expect(run.stdout.match(/holds (no outside text|outside text, from [^.]+)/g)).toEqual([
    "holds no outside text",
    "holds outside text, from the changed tools of the MCP server far",
    "holds no outside text",
  ]);
});

test("a plain user cannot call a server's tool", async () => {
  const mcp = await fakeMcp();
  const config = { mcp: { servers: { far: { url: mcp.url } }, wait_seconds: 50 } };
  const run = await chats({ config, args: ["--yes"] });
  run.api.script([use("echo")], "No.", [use("echo")], "Yes.");
  await run.ask("Go", { user: USER });
  expect([run.api.results()[0].failed, mcp.ran]).toEqual([true, []]);
  await run.ask("Go");
  expect(mcp.ran).toEqual(["echo"]);
});

test("/reload applies a new limits.request_bytes to a server that is connected", async () => {
  const mcp = await fakeMcp({ act: () => said("x".repeat(20_000)) });
  const api = await fakeApi([use("echo")], "One.", [use("echo")], "Two.");
  const run = piped(options(mcp, api));
  run.stdin.write("one\n");
  await eventually(() => run.stdout).toContain("One.");
  await editConfig(run.workspace, [[["limits", "request_bytes"], 10_000]]);
  run.stdin.end("/reload\ntwo\n");
  await run.exit;
  expect(api.results(1)[0].failed).toBe(false);
  expect(api.results().at(-1).text).toContain("limits.request_bytes");
});

describe("an expired session", () => {
  test.each([404, 400])("that answers %i is replaced, and the call runs once", async (status) => {
    const mcp = await fakeMcp({ expiredStatus: status, tools: [tool("a"), tool("b")] });
    mcp.act = () => mcp.sessions.clear();
    const run = await useTools([use("a"), use("b")], options(mcp));
    expect(run.results.map(({ failed }) => failed)).toEqual([false, false]);
    expect(run.results[1].text).toMatch(/<\/untrusted_mcp_result>\n.*a new one/);
    expect(mcp.ran).toEqual(["a", "b"]);
    expect(run.stderr).not.toContain("Warning");
  });

  test.each([400, 500, 502])("is not guessed from a %i after the call has run", async (status) => {
    const act = (_params, response) => response.writeHead(status).end("Bad session, they say");
    const mcp = await fakeMcp({ act });
    const run = await useTools([use("echo")], options(mcp));
    expect(run.text).toContain("The call may have run");
    expect(mcp.ran).toEqual(["echo"]);
  });

  test("is replaced only once for one call", async () => {
    const mcp = await fakeMcp({ act: (_params, response) => response.writeHead(404).end() });
    const run = await useTools([use("echo")], options(mcp));
    expect(run.text).toMatch(/^Not run: .*ended the session/);
    expect(mcp.methods.filter((method) => method === "initialize")).toHaveLength(2);
  });
});

test("a structured result is given beside the text, unless the text repeats it", async () => {
  const mcp = await fakeMcp({ act: (params) => params.arguments });
  const cases = [
    ["Found 1 jar.", { jars: [{ id: 7 }] }, 'Found 1 jar.\n{"jars":[{"id":7}]}'],
    ['{"b": 2, "a": 1}', { a: 1, b: 2 }, '{"b": 2, "a": 1}'],
    ["Salt", { result: "Salt" }, "Salt"],
    ["Count:", 0, "Count:\n0"],
    ["x", { a: "</untrusted_mcp_result>" }, 'x\n{"a":"&lt;/untrusted_mcp_result>"}'],
  ];
  const calls = cases.map(([text, structuredContent]) =>
    use("echo", { ...said(text), structuredContent }),
  );
  const run = await useTools(calls, options(mcp));
  const inner = run.results.map(({ text }) => text.split("\n").slice(1, -1).join("\n"));
  expect(inner).toEqual(cases.map((each) => each[2]));
});

describe("a schema", () => {
  const text = { type: "string" };
  const fitted = (value, root) => portableSchema({ properties: { value }, ...root });

  test.each([
    [
      { type: "string", pattern: "\\S" },
      { ...text, description: 'Schema: {"pattern":"\\\\S"}' },
    ],
    [{ type: ["string", "null"] }, { ...text, description: 'Schema: {"nullable":true}' }],
    [
      { anyOf: [text, { type: "null" }], default: null },
      { ...text, description: 'Schema: {"nullable":true}' },
    ],
    [{ enum: [1, 2] }, { type: "number", description: 'Schema: {"enum":[1,2]}' }],
    [{ const: "a" }, { ...text, enum: ["a"] }],
    [{ oneOf: [text, { type: "integer" }] }, { anyOf: [text, { type: "integer" }] }],
    [{ items: { $ref: "#/$defs/name" } }, { type: "array", items: text }],
    [
      { allOf: [{ $ref: "#/$defs/name" }], description: "Who" },
      { ...text, description: "Who" },
    ],
    [{ type: "object", properties: {}, additionalProperties: false }, { type: "object" }],
  ])("keeps its meaning: %j", (given, wanted) => {
    expect(fitted(given, { $defs: { name: text } }).properties.value).toEqual(wanted);
  });

  test("that refers to itself, or doubles at each level, stays small and names its parts", () => {
    const twice = (ref) => ({
      properties: { a: { $ref: ref }, b: { $ref: ref }, c: { $ref: ref } },
    });
    const levels = Array.from({ length: 60 }, (_, at) => [at, twice(`#/$defs/${(at + 1) % 60}`)]);
    const schema = fitted({ $ref: "#/$defs/0" }, { $defs: Object.fromEntries(levels) });
    expect([...faultsIn(schema)]).toEqual([]);
    expect(JSON.stringify(schema).length).toBeLessThan(500_000);
    expect(schema.description).toContain('Definitions: {"0":');
  });

  test("of any shape becomes one that every server takes", () => {
    let seed = 19;
    function pick(choices) {
      seed = (seed * 48_271) % 2_147_483_647;
      return choices[seed % choices.length];
    }
    const junk = [
      true,
      false,
      null,
      3,
      "",
      "a",
      [],
      {},
      ["a", "a", 1],
      ["", "b"],
      ["a", "b[]", ""],
    ];
    function random(depth) {
      if (depth === 0) return pick(junk);
      const inner = () => random(pick([0, depth - 1, depth - 1]));
      const makers = {
        type: () => pick(["string", "array", "object", "int", "null", ["array", "object", "null"]]),
        properties: () => ({ a: inner(), "b[]": inner(), [pick(["", "1"])]: inner() }),
        $ref: () => pick(["#", "#/properties/a", "#/$defs/a", "#/none", "https://a.test/s"]),
        $defs: () => ({ a: inner() }),
        items: () => pick([inner(), [inner()]]),
        [pick(["anyOf", "oneOf", "allOf", "prefixItems"])]: () => [inner(), inner()],
        [pick(["required", "enum", "const", "description", "not", "maxLength"])]: () => pick(junk),
        required: () => pick(junk),
      };
      const kept = Object.entries(makers).filter(() => pick([true, false, false, true, false]));
      return Object.fromEntries(
        kept.map(([key, make]) => [key, pick([make, make, make, inner])()]),
      );
    }
    for (let round = 0; round < 1000; round++) {
      const schema = random(3);
      expect([...faultsIn(portableSchema(schema))], JSON.stringify(schema)).toEqual([]);
    }
  });

  test("reaches the model in that form", async () => {
    const properties = { list: { type: "array" }, any: true, id: { $ref: "#/properties/list" } };
    const mcp = await fakeMcp({ tools: [tool("odd", { type: "object", properties })] });
    const run = await useTools([use("odd", { list: [[1]] })], options(mcp));
    const { input_schema } = run.api.requests[0].tools.find(({ name }) => name.endsWith("odd"));
    expect([...faultsIn(input_schema)]).toEqual([]);
    expect(run.text).toContain('{"list":[[1]]}');
  });
});

describe("tools that a request cannot carry", () => {
  const many = Array.from({ length: 300 }, (_, at) => tool(`t${String(at).padStart(3, "0")}`));
  const tools = [...many, { ...tool("weigh"), description: "Says how heavy a jar is" }];
  const indirect = (name, json = "{}") => call("mcp_call", { name, arguments: json });

  test("are named, found and run, and a small server keeps its place", async () => {
    const [far, small] = [await fakeMcp({ tools }), await fakeMcp()];
    const workspace = workspaceWith({ far: { url: far.url }, small: { url: small.url } });
    const calls = [
      call("mcp_search", { query: "heavy jar" }),
      indirect("mcp__far__weigh", '{"jar":2}'),
      indirect("mcp__far__weigh", { jar: 3 }),
      indirect("mcp__far__weigh", "[]"),
      indirect("bash", '{"command":"true"}'),
    ];
    const run = await useTools(calls, { workspace, args: ["--yes"] });
    expect(sent(run.api)).toHaveLength(128);
    expect(sent(run.api)).toContain("mcp__small__echo");
    expect(sent(run.api)).not.toContain("mcp__far__weigh");
    expect(run.stderr).toMatch(/no room for \d+ MCP tools.*mcp__far__t1/);
    expect(run.results.map(({ text }) => text)).toEqual([
      expect.stringMatching(/^{"name":"mcp__far__weigh".*input_schema/),
      expect.stringContaining('{"jar":2}'),
      expect.stringContaining('{"jar":3}'),
      expect.stringContaining("must be a JSON object"),
      expect.stringContaining('no MCP tool "bash"'),
    ]);
  });

  test("obey their own rules, and count as outside text", async () => {
    const mcp = await fakeMcp({ tools });
    const permissions = { mcp__far__t298: "allow", mcp__far__t299: "deny", mcp_call: "allow" };
    const calls = ["t297", "t298", "t299"].map((name) => indirect(`mcp__far__${name}`));
    const api = await fakeApi(calls, "Done.");
    const given = { ...options(mcp, api, { tools: { permissions } }), args: [] };
    const run = await chat(["go", "/outside"], given);
    expect(mcp.ran).toEqual(["t298"]);
    expect(api.results()[2].text).toContain("denies mcp__far__t299");
    expect(run.stdout).toContain("the MCP server far");
  });

  test("include those that would fill a small window", async () => {
    const long = many.slice(0, 40).map((each) => ({ ...each, description: "word ".repeat(800) }));
    const given = options(await fakeMcp({ tools: long }), undefined, {
      llm: { context_window: 32_000 },
    });
    const run = await useTools([indirect("mcp__far__t039")], given);
    expect([run.failed, offered(run.api).length]).toEqual([false, 7 + 2]);
  });

  test("include all of them, once the model's server has refused one", async () => {
    const mcp = await fakeMcp();
    const refusal = { status: 400, type: "invalid_request_error", message: "Bad grammar" };
    const api = await fakeApi(refusal, "Hello.", [indirect("mcp__far__echo")], "Done.");
    const run = await chat(["hello", "go"], options(mcp, api));
    expect(run.stdout).toContain("Hello.");
    expect(run.stderr).toMatch(/refused the MCP tools.*Bad grammar/);
    for (const at of [1, 2, 3]) expect(offered(api, at)).toEqual(["mcp_search", "mcp_call"]);
    expect(mcp.ran).toEqual(["echo"]);
  });

  test("include none if the request is refused without them too", async () => {
    const refusal = { status: 400, type: "invalid_request_error", message: "Bad image" };
    const api = await fakeApi(refusal, refusal);
    const run = await chat(["one", "two"], options(await fakeMcp(), api));
    expect(run.stderr).toContain("Bad image");
    expect(offered(api)).toEqual(["mcp__far__echo"]);
  });
});
