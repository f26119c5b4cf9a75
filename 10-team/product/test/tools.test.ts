import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { runCalls } from "../../src/core/tool-calls.ts";
import { limitSettings } from "../src/config/limits.ts";
import { combine } from "../src/engine/combine.ts";
import { runCall } from "../src/engine/run-call.ts";
import { chat } from "./support/brine.ts";
import { call, fakeApi, text, thinking } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { useTool, useTools } from "./support/tools.ts";

/** Runs calls straight through the core, with tools that the test defines. */
async function runWith(tools, names) {
  const all = combine([{ tools: tools.map((tool) => ({ input: z.object({}), ...tool })) }]);
  const turn = {
    run: (call) => runCall(call, turn, all.runTool),
    tools: all.tools(),
    signal: new AbortController().signal,
    limits: limitSettings.parse({}),
    emit() {},
  };
  const results = await Array.fromAsync(
    runCalls(
      names.map((name) => call(name)),
      turn,
    ),
  );
  return results.map((message) => message.content[0].content[0].text);
}

describe("the loop", () => {
  test("goes round until the model asks for no tool, with its thinking intact", async () => {
    const cwd = folder({ "a.txt": "old\n" });
    const api = await fakeApi(
      [thinking(), text("Looking."), call("read", { path: "a.txt" })],
      [thinking(), call("edit", { path: "a.txt", old_text: "old", new_text: "new" })],
      "Done.",
    );
    const run = await chat(["fix it"], { ...api, args: ["--cwd", cwd] });

    expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe("new\n");
    expect(run.stdout).toBe(
      "pickle> Looking.\n→ read a.txt\n→ edit a.txt\n  @@ line 1\n  -old\n  +new\npickle> Done.\n",
    );
    expect(api.requests[2].messages[3].content[0].type).toBe("thinking");
  });

  test("hides the calls when VERBOSE is false", async () => {
    const run = await useTool(call("read", { path: "none" }), { env: { VERBOSE: "False" } });
    expect(run.stdout).toBe("pickle> Done.\n");
  });

  test("sends a bad call back as an error, and runs the others", async () => {
    const { results, code } = await useTools([
      call("raed", { path: "a" }),
      call("read", { path: [] }),
      call("read", { path: "a", lines: 1 }),
      call("read", { path: "missing" }),
      call("write", { path: "a", content: "" }),
    ]);
    expect(results.map(({ failed }) => failed)).toEqual([true, true, true, true, false]);
    expect(results[0].text).toContain('Did you mean "read"?');
    expect(results[1].text).toMatch(/expected string.*path/s);
    expect(results[2].text).toContain("lines");
    expect(code).toBe(0);
  });

  test("runs read-only calls together and the rest in order, and answers in order", async () => {
    const log = [];
    const second = Promise.withResolvers();
    const tool = (name, readOnly, work) => ({
      name,
      readOnly,
      async run() {
        await work?.();
        log.push(name);
        return name;
      },
    });
    const afterSecond = () => second.promise.then(() => new Promise(setImmediate));
    const tools = [
      tool("first", true, afterSecond),
      tool("second", true, second.resolve),
      tool("change", false, () => new Promise(setImmediate)),
      tool("last", true),
    ];
    const names = tools.map(({ name }) => name);

    expect(await runWith(tools, names)).toEqual(names);
    expect(log).toEqual(["second", "first", "change", "last"]);
  });

  test("cuts any tool's long output, on a character, and says so", async () => {
    const [result] = await runWith([{ name: "big", run: async () => "😀".repeat(1e5) }], ["big"]);
    expect(result).toBe(
      `${"😀".repeat(12_800)}\n[Cut here. To see the rest, ask for less at a time.]`,
    );
  });

  const halfCall = call("write", '{"path":"a.txt","content":"whole","mor');
  test.each([
    { content: [halfCall], stop: "max_tokens" },
    { content: [halfCall], breakAt: "content_block_stop", by: "drop" },
    { content: [halfCall], breakAt: "content_block_stop", by: "end" },
    {
      content: [call("write", { path: "a.txt", content: "" })],
      breakAt: "message_stop",
      by: "error",
    },
    { content: [call("write", { path: "a.txt", content: "" })], stop: "schema_enforcement_failed" },
  ])("never runs a call from an unfinished reply (%#)", async (reply) => {
    const cwd = folder();
    const api = await fakeApi(reply);
    const run = await chat(["one", "two"], { ...api, args: ["--cwd", cwd] });

    expect(existsSync(join(cwd, "a.txt"))).toBe(false);
    expect(run).toMatchObject({ code: 1, stdout: "pickle> ok\n" });
  });

  test("stops at its limit of model calls, and can then go on", async () => {
    const workspace = folder({ "config.user.yaml": "limits: {model_calls: 3}" });
    const again = [call("read", { path: "notes.txt" }, "same.id")];
    const api = await fakeApi(again, again, again, "Finished.");
    const run = await chat(["loop", "go on"], { ...api, workspace });

    expect(run.stderr).toContain("made 3 model calls");
    expect(run.stdout).toContain("Finished.");
    expect(api.results().map(({ failed }) => failed)).toEqual([false, false, false]);
  });

  test("keeps its cache through a round of many calls", async () => {
    const calls = Array.from({ length: 30 }, () => call("read", { path: "a" }));
    const { usage } = (await useTools(calls, { files: { a: "a" } })).api;
    expect(usage[1].cache_read_input_tokens).toBe(usage[0].cache_creation_input_tokens);
  });
});

describe("the list of tools", () => {
  const agent = (tools) => ({ "agents/pickle/AGENT.md": `---\ntools: ${tools}\n---\nHi` });

  test.each([
    [["--tools", "Read, bash"], {}, ["read", "bash"]],
    [["--no-builtin-tools"], {}, undefined],
    [["--no-builtin-tools", "--tools", "read"], {}, ["read"]],
    [[], agent("read, edit"), ["read", "edit"]],
    [[], agent("[]"), undefined],
    [[], agent(""), undefined],
    [["--tools", "bash,read"], agent("[read, edit]"), ["read"]],
  ])("is narrowed by %j and %j", async (args, files, names) => {
    const { api } = await useTool(call("read"), { args, workspace: folder(files) });
    expect(api.requests[0].tools?.map(({ name }) => name)).toEqual(names);
  });

  test("is enforced, whatever the model asks for", async () => {
    const run = await useTool(call("write", { path: "a", content: "" }), {
      args: ["--tools", "read"],
    });
    expect(run.text).toContain('There is no tool "write"');
  });

  test("refuses a mistyped flag, and warns of a mistyped file", async () => {
    const flag = await chat(["hi"], { args: ["--tools", "bsh"] });
    expect(flag).toMatchObject({ code: 1, stderr: expect.stringContaining('mean "bash"') });

    const workspace = folder({
      ...agent("[raed]"),
      "config.user.yaml": "tools: {permissions: {bsh: deny}}",
    });
    expect((await chat(["hi"], { workspace })).stderr).toMatch(/mean "bash".*mean "read"/s);
  });
});

describe("the practice model", () => {
  test("makes the call that the learner types, and reports the result", async () => {
    const run = await chat(['call read {"path":"notes.txt"}', "call nothing"]);
    expect(run.stdout).toContain("The call returned:\nBuy cucumbers");
    expect(run.stdout).toContain('The call failed:\nThere is no tool "nothing"');
  });

  test("says how to write a call whose input is not JSON", async () => {
    const run = await chat(["call read {oops", "call read notes.txt", "call read {}"]);
    expect(run.stdout.match(/\[practice model\] That input is not JSON/g)).toHaveLength(2);
    expect(run.stdout + run.stderr).toContain("✗ Invalid input");
  });

  test("lists its tools, and leaves ordinary words alone", async () => {
    const run = await chat(["call me Ishmael"]);
    expect(run.stdout).toMatch(/Tools: read, write, edit.*Now you say: "call me Ishmael"/s);
  });
});
