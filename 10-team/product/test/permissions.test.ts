import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { decide } from "../src/base/permissions/decide.ts";
import { refuseIfRuleIsMisspelt } from "../src/base/permissions/misspelt.ts";
import { oneOfEach } from "../src/core/toolbox.ts";
import { toolChooser } from "../src/engine/tools.ts";
import { secretsIn } from "../src/lib/secrets.ts";
import { eventually, KEYS, terminal } from "./support/brine.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { useTool } from "./support/tools.ts";

const QUESTION = /^choose>$/;
const touch = (name) => call("bash", { command: `touch ${name}` });
const configured = (rules) => folder({ "config.user.yaml": `tools:\n  permissions: {${rules}}` });

async function asking(script, workspace) {
  const cwd = folder();
  const api = await fakeApi(...script);
  const tty = await terminal({ ...api, workspace, args: ["--cwd", cwd] });
  return { ...tty, api, made: () => readdirSync(cwd) };
}

test.each([
  ["", [], "nobody to ask"],
  ["", ["--yes"], "[Exit code 0]"],
  ["Bash: Allow", [], "[Exit code 0]"],
  ["bash: deny", ["--yes"], "denies bash"],
])("with nobody there, rules {%s} and flags %j give %j", async (rules, args, outcome) => {
  const run = await useTool(touch("a"), { args, workspace: configured(rules) });
  expect(run.text).toContain(outcome);
  expect(readdirSync(run.cwd)).toEqual(run.failed ? [] : ["a"]);
});

test("a person can allow a command once, refuse it, or allow all that follow", async () => {
  const tty = await asking([["a", "b", "c", "d"].map(touch)]);
  await tty.say("go", QUESTION);
  expect(tty.made()).toEqual([]);
  await tty.say("y", QUESTION);
  await tty.say("3", QUESTION);
  await tty.say("Always");

  expect(tty.made()).toEqual(["a", "c", "d"]);
  expect(tty.api.results()[1].text).toContain("the user said no");
});

test("neither Enter, nonsense, nor a key pressed before the question is an answer", async () => {
  const tty = await asking([[touch("a")]]);
  tty.press("go\r");
  tty.press("y\r");
  await eventually(tty.lastLine).toMatch(QUESTION);
  await tty.say("", QUESTION);
  await tty.say("yesterday", QUESTION);
  tty.press("n\r");

  await eventually(() => tty.api.said().at(-1)).toBe("user: y");
  expect(tty.made()).toEqual([]);
});

test("Ctrl-C at the question stops the turn, and the chat goes on", async () => {
  const tty = await asking([[touch("a"), touch("b")]]);
  await tty.say("go", QUESTION);
  tty.press(KEYS.ctrlC);
  await eventually(tty.screen).toMatch(/Stopped\.\n\nyou>$/);
  await tty.say("hi");

  expect(tty.made()).toEqual([]);
  expect(tty.api.requests).toHaveLength(2);
});

test("the question shows the whole command, with nothing hidden", async () => {
  const command = `echo ${"long ".repeat(30)}\nrm x\r\x1b[2Kls\u202e`;
  const tty = await asking([[call("bash", { command })]]);
  await tty.say("go", QUESTION);
  expect(await tty.screen()).toContain("long long\n  │ rm x\\u{d}\\u{1b}[2Kls\\u{202e}");
});

test("calls that run in parallel ask one at a time", async () => {
  const reads = ["a", "b"].map((path) => call("read", { path }));
  const tty = await asking([reads], configured("read: ask"));
  await tty.say("go", QUESTION);
  await tty.say("n", QUESTION);
  await tty.say("y");
  expect(tty.api.results().map(({ text }) => text)).toEqual([
    "Not run: the user said no.",
    "There is no file b. Check the path.",
  ]);
});

test("a tool with capitals in its name is offered, and obeys its rule", async () => {
  const tool = { name: "getWeather" };
  const { toolsFor } = toolChooser(
    () => ({ tools: () => [tool] }),
    () => false,
    {
      flags: { builtinTools: true },
      config: { tools: { permissions: { getweather: "deny" } } },
      warn: expect.fail,
    },
  );
  expect(toolsFor({ agent: {} })).toEqual([tool]);
  await expect(decide({ tool }, { configured: { getweather: "deny" } })).rejects.toThrow(
    "denies getWeather",
  );
});

test("a misspelt deny rule stops the tool that it resembles, also with --yes", async () => {
  const workspace = configured("wirte: deny");
  const write = call("write", { path: "a", content: "x" });
  const { text, cwd } = await useTool(write, { workspace, args: ["--yes"] });
  expect(text).toContain(
    'has "wirte: deny", and there is no such tool. It may be meant for write.',
  );
  expect(readdirSync(cwd)).toEqual([]);
});

test.each([
  ["web_fetch", { WebFetch: "ask" }, true],
  ["mcp__db1__drop", { mcp__db1: "allow", mcp__db1__dorp: "deny" }, true],
  ["mcp__db1__drop", { mcp__db2__drop: "deny" }, false],
  ["read", { raed: "allow" }, false],
  ["ls", { lsp: "deny", ls: "allow" }, false],
  ["read", { reads: "deny" }, false],
  ["bash", { task: "deny" }, false],
])("whether %s is refused under the rules %j: %s", (name, rules, isRefused) => {
  const tool = { name, group: /^mcp__db1/.exec(name)?.[0] };
  const check = expect(() => refuseIfRuleIsMisspelt(tool, rules, [tool, { name: "reads" }]));
  if (isRefused) check.toThrow(`meant for ${name}`);
  else check.not.toThrow();
});

test("what follows Bearer in an Authorization setting is a secret", () => {
  expect(secretsIn({ HTTP_AUTHORIZATION: "Bearer Abc-0123456789" })).toEqual(["Abc-0123456789"]);
});

test("a tool that takes the place of one that asks, asks too", () => {
  const [own, other] = [{ name: "bash", description: "Mine" }, { name: "read" }];
  expect(oneOfEach([{ name: "bash", asks: true }, other, own])).toEqual([
    { ...own, asks: true },
    other,
  ]);
});
