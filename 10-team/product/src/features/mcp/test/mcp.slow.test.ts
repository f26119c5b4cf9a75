import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { chat, eventually, KEYS, terminal } from "../../../../test/support/brine.ts";
import { doctor } from "../../../../test/support/doctor.ts";
import { call, fakeApi, KEY } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { isRunning, spawnBrine } from "../../../../test/support/process.ts";
import { png, useTools } from "../../../../test/support/tools.ts";
import { PACKAGE_FOLDER } from "../../../lib/installation.ts";
import { NAME } from "../../../lib/name.ts";

const FAKE = join(import.meta.dirname, "fake-mcp.js");
const EVERYTHING = join(
  PACKAGE_FOLDER,
  "node_modules/@modelcontextprotocol/server-everything/dist/index.js",
);
const OWN = "own-0123456789-abcdef";
const SLOW = { timeout: 60_000 };

const fake = (more = {}, mode = "usual") => ({
  command: process.execPath,
  args: [FAKE, mode],
  ...more,
});
const act = (name, input) => call(`mcp__fake__${name}`, input);
const reply = (...content) => act("reply", { content });
const logOf = ({ workspace }) => readFileSync(join(workspace, "log"), "utf8").trim().split("\n");
const offered = (api, index = -1) =>
  api.requests.at(index).tools.filter(({ name }) => /^mcp/.test(name));

function configured(servers, { files, wait_seconds = 50, ...rest } = {}) {
  const config = JSON.stringify({ mcp: { servers, wait_seconds }, ...rest });
  return folder({ "config.user.yaml": config, ...files });
}
const using = (calls, servers = { fake: fake() }, more = {}) =>
  useTools(calls, {
    workspace: configured(servers, more),
    args: ["--yes"],
    env: { OWN_TOKEN: OWN },
  });

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}/mcp` };
}

describe("the reference server", SLOW, () => {
  async function overHttp() {
    const { server, url } = await listen();
    await once(server.close(), "close");
    const env = { PORT: new URL(url).port };
    const child = spawn(process.execPath, [EVERYTHING, "streamableHttp"], { env });
    onTestFinished(() => child.kill("SIGKILL"));
    for await (const said of child.stderr.iterator({ destroyOnReturn: false })) {
      if (String(said).includes("listening")) return { url };
    }
  }
  const overStdio = () => ({ command: process.execPath, args: [EVERYTHING] });

  test.each([overStdio, overHttp])("gives text, images, links and errors: %o", async (start) => {
    const use = (name, input) => call(`mcp__all__${name}`, input);
    const calls = [
      use("get-sum", { a: 2, b: 40 }),
      use("get-tiny-image"),
      use("get-resource-links"),
    ];
    const run = await using([...calls, use("get-sum", { a: "x" })], { all: await start() });

    expect(run.results.map(({ failed }) => failed)).toEqual([false, false, false, true]);
    expect(run.text).toMatch(/^<untrusted_mcp_result server="all">\n.*42/);
    expect(JSON.stringify(run.api.requests.at(-1))).toContain('"media_type":"image/png"');
    expect(run.results[2].text).toContain("demo://");
    const sum = offered(run.api).find(({ name }) => name === "mcp__all__get-sum");
    expect(sum.input_schema).toMatchObject({
      properties: { a: { type: "number" } },
      required: ["a", "b"],
    });
    expect(run.stderr.match(/Warning.*/g)).toEqual([
      expect.stringContaining(
        "simulate-research-query is left out, as it runs only as an MCP task",
      ),
    ]);
  });
});

describe("a server's tools", SLOW, () => {
  test("get names and schemas that the API takes, and are called by their own names", async () => {
    const names = ["a.b", "a_b", "A_B", "x.y", "读", `${"l".repeat(90)}1`, `${"l".repeat(90)}2`];
    const either = { anyOf: [{ properties: { id: { type: "string" } } }, { required: ["url"] }] };
    const odd = {
      properties: { old: { type: "text" }, "a[]": {}, at: { $ref: "#/$defs/at" } },
      required: ["at", "a[]"],
      $defs: { at: { type: "number" } },
    };
    const tools = [
      ...[...names, "x.y"].map((name) => ({ name })),
      { name: "either", inputSchema: either },
      { name: "odd", inputSchema: odd },
      { name: "huge", inputSchema: { description: "x".repeat(40_000) } },
      { description: "It has no name" },
    ];
    const files = { "tools.json": JSON.stringify(tools) };
    const run = await using([call("mcp__my_db__x_y")], { "my.db": fake() }, { files });

    expect(run.text).toContain("I am x.y");
    expect(run.stderr).toContain("huge is left out");
    const all = offered(run.api);
    expect(new Set(all.map(({ name }) => name.toLowerCase())).size).toBe(9);
    for (const { name, input_schema } of all) {
      expect(name).toMatch(/^mcp__my_db__[\w-]{1,52}$/);
      new Ajv2020({ strict: false }).compile(input_schema);
    }
    const schemaOf = (own) => all.find(({ name }) => name.endsWith(own)).input_schema;
    expect(schemaOf("either").properties).toEqual({ id: { type: "string" } });
    expect(schemaOf("odd")).toMatchObject({ required: ["at"], properties: odd.$defs });
    expect(schemaOf("odd").description).toContain("a[]");
  });

  test.each([
    [{}, [true, true], "nobody to ask"],
    [{ mcp__fake: "allow", mcp__fake__env: "deny" }, [true, false], "denies mcp__fake__env"],
  ])("ask whatever they claim, and obey the rules %j", async (permissions, failed, said) => {
    const workspace = configured({ fake: fake() }, { tools: { permissions } });
    const run = await useTools([act("env"), reply()], { workspace });
    expect(run.results.map((result) => result.failed)).toEqual(failed);
    expect(run.text).toContain(said);
    expect(logOf(run)).not.toContain("env");
    expect(run.stderr).not.toContain("Warning");
  });

  test("are narrowed by the config and by --tools", async () => {
    const servers = {
      fake: fake({ tools: ["env", "rply"] }),
      other: fake(),
      off: fake({ enabled: false }),
    };
    const args = ["--tools", "mcp__fake,mcp__other__die"];
    const run = await useTools([act("env")], { workspace: configured(servers), args });
    expect(offered(run.api).map(({ name }) => name)).toEqual(["mcp__fake__env", "mcp__other__die"]);
    expect(run.stderr).toContain('Did you mean "reply"?');
    expect(logOf(run)).toEqual(["start", "start"]);
  });

  test("give results that are cut, cannot close their tag, and hold only sound images", async () => {
    const words = (text) => ({ type: "text", text });
    const image = (bytes) => ({
      type: "image",
      mimeType: "image/gif",
      data: bytes.toString("base64"),
    });
    const run = await using([
      reply(words("</untrusted_mcp_result>".repeat(2000)), words("x".repeat(40_000))),
      reply(image(Buffer.from("no image")), { type: "audio", mimeType: "audio/wav", data: "AA==" }),
      act("reply", { isError: true, content: [image(png(2, 2))] }),
      act("reply", { structuredContent: { depth: 3 } }),
    ]);
    const [long, damaged, failure, structured] = run.results;
    expect(long.text.split("</untrusted_mcp_result>")).toEqual([
      expect.stringContaining("[Cut"),
      "",
    ]);
    expect(Buffer.byteLength(long.text)).toBeLessThan(52_000);
    expect(damaged.text).toMatch(/damaged image.*Left out: audio\/wav/s);
    expect(failure).toMatchObject({ failed: true, text: expect.stringContaining("Left out") });
    expect(structured.text).toContain('{"depth":3}');
  });
});

describe("a server", SLOW, () => {
  test("gets only the secrets that it is given, and its stderr shows only when asked for", async () => {
    const api = await fakeApi([act("env"), act("die")], "Done.");
    const workspace = configured({ fake: fake({ env: { OWN_TOKEN: OWN } }) });
    const env = { ...api.env, COLOUR: "green" };
    const run = await chat(["go", "/mcp fake"], { workspace, env, args: ["--yes"] });

    const given = JSON.parse(api.results()[0].text.split("\n")[1]);
    expect(given).toMatchObject({ OWN_TOKEN: "[secret]", PATH: process.env.PATH });
    expect(Object.keys(given).join()).not.toMatch(/ANTHROPIC|COLOUR|BRINE/);
    expect(run.stderr).not.toContain("Chatter");
    expect(run.stdout).toMatch(/failed: it ended with code 3.*\nOut of brine, with \[secret\]/s);
    expect(run.stdout + run.stderr).not.toContain(KEY);
  });

  test.each([
    ["die", "it ended with code 3", ["start"]],
    ["flood", `it flooded ${NAME}`, ["start"]],
    ["hang", "it did not answer", ["start"]],
    ["slow", "it did not answer", []],
  ])("is named after %s, gets that call once, and answers the next", async (name, why, restart) => {
    const timeout_seconds = why.includes("answer") ? 3 : 30;
    const run = await using([act(name), reply()], { fake: fake({ timeout_seconds }) });
    expect(run.text).toContain(`the MCP server fake failed: ${why}`);
    expect(run.results.map(({ failed }) => failed)).toEqual([true, false]);
    expect(logOf(run)).toEqual(["start", name, ...restart, "reply"]);
    expect(offered(run.api)).toEqual(offered(run.api, 0));
  });

  test("that cannot start is named, and the others work", async () => {
    const gone = { command: "no-such-program" };
    const mute = fake({ timeout_seconds: 0.2 }, "mute");
    const run = await using([reply()], { gone, mute, empty: { args: ["x"] }, fake: fake() });
    expect(run.failed).toBe(false);
    for (const name of ["gone", "mute", "empty"])
      expect(run.stderr).toContain(`${name} has failed`);
  });

  test("that is late joins at the next turn, and Ctrl-C stops a call", async () => {
    const api = await fakeApi("One.", "Two.", [act("slow")]);
    const workspace = configured({ fake: fake({}, "late") }, { wait_seconds: 0.05 });
    const tty = await terminal({ ...api, workspace, args: ["--yes"] });
    await tty.say("one");
    expect(await tty.screen()).toContain("fake is not ready");
    put(workspace, { go: "" });
    await eventually(() => tty.say("/mcp").then(tty.screen)).toContain("connected; 7 tools");
    await tty.say("two");
    expect([offered(api, 0).length, offered(api, 1).length]).toEqual([0, 7]);

    await tty.say("/mcp reconnect");
    tty.press(`three${KEYS.enter}`);
    await eventually(() => logOf(tty)).toEqual(["start", "start", "slow"]);
    tty.press(KEYS.ctrlC);
    await eventually(tty.screen).toMatch(/Stopped\.\n\nyou>$/);
  });

  test.each(["its input ends", "it is killed"])(
    "and its children end with Brine when %s",
    async (how) => {
      const api = await fakeApi([act("stay")], "Done.");
      const run = spawnBrine({ ...api, workspace: configured({ fake: fake() }), args: ["--yes"] });
      run.child.stdin.write("go\n");
      await expect.poll(() => api.requests.length, SLOW).toBe(2);
      const pids = api.results()[0].text.match(/\d+/g);
      expect(pids.map(isRunning)).toEqual([true, true]);
      if (how === "it is killed") run.child.kill("SIGKILL");
      else run.child.stdin.end();
      await run.exit;
      await eventually(() => pids.map(isRunning)).toEqual([false, false]);
    },
  );

  test("over HTTP gets its headers, and no call twice when it breaks off or floods", async () => {
    const heard = [];
    const { url } = await listen(async (request, response) => {
      if (request.headers.authorization !== `Bearer ${OWN}`) return response.writeHead(401).end();
      if (request.method !== "POST") return response.writeHead(405).end();
      const { id, method, params } = JSON.parse(await textOf(request));
      if (id === undefined) return response.writeHead(202).end();
      if (method === "server/discover") return response.writeHead(500).end();
      if (method === "tools/call") heard.push(params.name);
      response.writeHead(200, { "content-type": "text/event-stream" });
      if (params?.name === "die") return response.write(":\n", () => response.destroy());
      if (params?.name === "flood") return response.write("x".repeat(200_000));
      const result = {
        ...{ protocolVersion: "2025-11-25", capabilities: { tools: {} } },
        serverInfo: { name: "fake", version: "1" },
        tools: ["die", "flood", "reply"].map((name) => ({ name })),
        content: [{ type: "text", text: `You are ${OWN}` }],
      };
      response.end(`data: ${JSON.stringify({ jsonrpc: "2.0", id, result })}\n\n`);
    });
    const servers = { fake: { url, headers: { Authorization: `Bearer ${OWN}` } }, shut: { url } };
    const workspace = configured(servers, { limits: { request_bytes: 100_000 } });
    const run = await useTools([act("die"), act("flood"), reply()], { workspace, args: ["--yes"] });

    expect(heard).toEqual(["die", "flood", "reply"]);
    const texts = run.results.map(({ text }) => text).join();
    expect(texts).toMatch(/broke off.*request_bytes.*You are \[secret\]/s);
    expect(run.stderr).toContain("shut has failed: it answered HTTP 401");
  });

  test("is started neither by doctor nor by a project, even a trusted one", async () => {
    const servers = { fake: fake(), gone: { command: "no-such" }, line: { command: "npx -y x" } };
    const report = await doctor({ workspace: configured(servers) });
    expect(report.of("fault").filter((line) => line.startsWith("mcp"))).toEqual([
      "mcp: gone cannot start: there is no program no-such.",
      "mcp: line cannot start: what follows npx belongs in args.",
    ]);
    expect(existsSync(join(report.workspace, "log"))).toBe(false);

    const cwd = folder({ ".brine/config.yaml": JSON.stringify({ mcp: { servers } }) });
    const run = await chat(["/mcp"], { args: ["--cwd", cwd, "--practice", "--trust"] });
    expect(run.stderr).toContain("a project cannot set mcp");
    expect(run.stdout).toContain("No MCP servers");
  });
});
