// Tool calls as models really send them: wrong types, other agents' names, and broken JSON.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { callInput, isUnreadable } from "../src/core/call-input.ts";
import { fitInput } from "../src/engine/fit-input.ts";
import { toolMeant } from "../src/engine/other-names.ts";
import { chat, terminal } from "./support/brine.ts";
import { extended } from "./support/extensions.ts";
import { call, fakeApi, thinking } from "./support/fake-api.ts";
import { fakeOpenai, finish, piece } from "./support/fake-openai.ts";
import { useTools } from "./support/tools.ts";

const files = { "a.txt": "one\nTwo\nthree.\n" };

test("a call with one possible meaning runs", async () => {
  const cases = [
    [call("read", { path: "a.txt", offset: "2", limit: null }), "Two\nthree.\n"],
    [call("Read", { file_path: "a.txt", offset: 3, limit: "" }), "three.\n"],
    [call("functions_read_file", { arguments: '{"filePath":"a.txt","offset":3}' }), "three.\n"],
    [call("Grep", { pattern: "two", "-i": "true", "-n": true, glob: "*.txt" }), "a.txt:2: Two"],
    [call("grep", { pattern: "e.", literal: true, path: null }), "a.txt:3: three."],
    [call("list_dir", { directory: "." }), "a.txt"],
    [call("Bash", { cmd: "echo hi", description: "Greet", timeout: "5" }), "hi\n[Exit code 0]"],
    [call("edit", { path: "a.txt", edits: '[{"oldText":"one","newText":"1"}]' }), "Replaced"],
    [
      call("Edit", { file_path: "a.txt", old_string: "e", new_string: "E", replaceAll: "True" }),
      "2 passages",
    ],
  ];
  const { results, cwd } = await useTools(
    cases.map(([made]) => made),
    { files, args: ["--yes"] },
  );
  expect(results.map(({ text }) => text)).toEqual(
    cases.map(([, said]) => expect.stringContaining(said)),
  );
  expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe("1\nTwo\nthrEE.\n");
});

test("a call with no one meaning is refused, and is told the fields", async () => {
  const { results, cwd } = await useTools(
    [
      call("read", { path: "a.txt", offset: "two" }),
      call("read", { file: "a.txt", filename: "b.txt" }),
      call("read", { path: "a.txt", file_path: "b.txt" }),
      call("edit", { path: "a.txt", old_text: "one", new_text: null }),
      call("edit", { path: "a.txt", old_text: "one", new_text: 1.5 }),
      call("edit", {
        path: "a.txt",
        edits: [
          { oldText: "one", newText: "" },
          { oldText: "Two", newText: "" },
        ],
      }),
    ],
    { files },
  );
  for (const { text } of results) expect(text).toMatch(/^Wrong input.*takes: path, /s);
  expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe(files["a.txt"]);
});

test("text stays text, whatever it looks like", async () => {
  const schema = {
    type: "object",
    properties: {
      a: { type: "string" },
      b: { anyOf: [{ type: "number" }, { type: "string" }] },
      c: {},
    },
  };
  const text = fc.oneof(fc.json(), fc.constantFrom("", "null", "None", "true", "007"));
  const property = fc.property(text, (a) => {
    expect(fitInput({ a, b: a, c: a, d: a }, schema)).toEqual({ a, b: a, c: a, d: a });
  });
  await fc.assert(property, { seed: 1 });
});

test("a schema's references, unions, lists and enums are followed", () => {
  const schema = {
    type: "object",
    properties: {
      rows: { type: "array", items: { $ref: "#/$defs/table~1row" } },
      tags: { type: "array", items: { type: "string" } },
      more: { type: "array", items: { type: "string" } },
      due: { type: ["integer", "null"] },
      big: { type: "integer" },
      loop: { $ref: "#/properties/loop" },
    },
    $defs: {
      "table/row": {
        type: "object",
        properties: { n: { type: "integer" }, state: { enum: ["open"] } },
      },
    },
  };
  const unclear = { more: "a, b", due: null, big: "12345678901234567890", loop: "1" };
  expect(fitInput({ rows: '[{"n":"1","state":"Open"}]', tags: "a", ...unclear }, schema)).toEqual({
    rows: [{ n: 1, state: "open" }],
    tags: ["a"],
    ...unclear,
  });
});

test("a name stands only for one tool, and only for one that is offered", () => {
  const meant = (called, ...names) =>
    toolMeant(
      called,
      names.map((name) => ({ name })),
    )?.name;
  expect(meant("search_issues", "read", "far__git__search_issues")).toBe("far__git__search_issues");
  expect(meant("read__channel__commentary", "read")).toBe("read");
  expect(meant("read_file", "read", "far__disk__read_file")).toBeUndefined();
  expect(meant("shell", "read")).toBeUndefined();
  expect(meant("relay_2", "relay")).toBeUndefined();
  expect(toolMeant("GetPage", [{ name: "page", otherNames: ["get_page"] }]).name).toBe("page");
});

test("an extension's tool and its guard get the input that was meant", async () => {
  const api = await fakeApi([call("Jars", { count: "3", labels: '["a"]', note: "4", lid: null })]);
  const { session, seen } = await extended(
    api,
    `const properties = { count: { type: "integer" }, labels: { type: "array" }, note: { type: "string" }, lid: { type: "boolean" } };
     pi.registerTool({ name: "jars", description: "Jars", parameters: { type: "object", properties },
       execute: (id, input) => { seen.push(input); return "ok"; } });
     pi.on("tool_call", ({ input }) => { seen.push(input); });`,
  );
  await session.prompt("go");
  expect(seen).toEqual(Array(2).fill({ count: 3, labels: ["a"], note: "4" }));
});

test("the person is asked about the call that would run", async () => {
  const api = await fakeApi([call("run_command", { cmd: "touch made" })]);
  const run = await terminal(api);
  run.press("go\r");
  await expect.poll(run.screen).toMatch(/Allow bash\?\s+command: touch made/);
});

test("a call that thinking is signed over is stored as it came, and still runs", async () => {
  const early = call("read", { file_path: "a.txt", offset: "3" });
  const { api, results } = await useTools([early, thinking(), call("LS")], { files });
  expect(results.map(({ text }) => text)).toEqual(["three.\n", "a.txt"]);
  expect(api.requests[1].messages[1].content).toMatchObject([
    early,
    { type: "thinking" },
    { name: "ls" },
  ]);
});

test.each([
  ['{"a":"x",}', { a: "x" }],
  ['{"a":"x,}\n\ty",}', { a: "x,}\n\ty" }],
  [String.raw`{"a":"\d+\.ts"}`, { a: String.raw`\d+\.ts` }],
  ['```json\n{"a":1}\n```', { a: 1 }],
  [JSON.stringify('{"a":1}'), { a: 1 }],
  ["null", {}],
])("the argument text %j has one meaning", (text, input) => {
  expect(callInput(text)).toEqual(input);
});

test("argument text that is cut off, or could mean two things, is never read", () => {
  const whole = JSON.stringify({ command: 'rm -r "a}" {b},] \\ c', list: [{ n: 10 }] });
  const cuts = Array.from({ length: whole.length - 1 }, (_, at) => whole.slice(0, at + 1));
  const unclear = [String.raw`{"path":"C:\new\dir"}`, '{"a":1}{"a":2}', "[1]", "ls"];
  expect([...cuts, ...unclear].filter((text) => !isUnreadable(callInput(text)))).toEqual([]);
});

test("a call that is not JSON goes back to the model, and the turn goes on", async () => {
  const broken = piece(0, "1", "write", '{"path":"made","content":"hal');
  const api = await fakeOpenai("other", [broken, finish("tool_calls")], "Trying again.");
  const run = await chat(["go"], api);
  expect(JSON.stringify(api.sent("tool"))).toContain("Not run: the input is cut off");
  expect(run.stdout).toContain("Trying again.");
  expect(existsSync(join(run.workspace, "files/made"))).toBe(false);
});

test("the Messages API's calls are read by the same rules", async () => {
  const { results, cwd } = await useTools([
    call("write", '{"path":"cut","content":"x"'),
    call("write", String.raw`{"path":"made","content":"\d"}`),
  ]);
  expect(results[0].text).toContain("Not run: the input is cut off");
  expect(readdirSync(cwd)).toEqual(["made"]);
  expect(readFileSync(join(cwd, "made"), "utf8")).toBe("\\d");
});
