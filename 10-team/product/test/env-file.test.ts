// Every value in .env is read whole, and every variable there is used or named.

import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DEFINITIONS } from "../src/app.ts";
import { canBeSaved, withVariables } from "../src/cli/init/env-file.ts";
import { parseEnvText } from "../src/lib/env-syntax.ts";
import { knownVariables } from "../src/workspace/env-file/unused.ts";
import { chat } from "./support/brine.ts";
import { fakeApi, KEY } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { spawnBrine } from "./support/process.ts";

function parsed(text) {
  const warnings = [];
  const values = parseEnvText(text, (line, problem) => warnings.push(`${line}: ${problem}`));
  return { values: Object.fromEntries(values), warnings };
}

test.each([
  ["A=ab#cd", "ab#cd"],
  ["A=#abcd", "#abcd"],
  ["A=ab#cd # mine", "ab#cd"],
  ["A= # none", undefined],
  ["A=#your key", undefined],
  ['A="a #b" # it\'s "mine"', "a #b"],
  ['A="ab"cd"', 'ab"cd'],
  ['A="a\\"b\\nc"', 'a"b\nc'],
  ["A='it's'", "it's"],
  ["A=pa$$word=", "pa$$word="],
  ['A="one\nbase64==\nthree"', "one\nbase64==\nthree"],
  ["A=mine\nA=", "mine"],
])("%j is read whole", (text, A) => {
  expect(parsed(`${text}\nB=b`)).toEqual({ values: { A, B: "b" }, warnings: [] });
});

test.each([
  ['A="open\nB="b"', '"open', "1: A has quotes"],
  ['A="ab"cd\nB=b', '"ab"cd', "1: A has quotes"],
  ["A=one\nA=two\nB=b", "two", "2: A is set again"],
  ["A=$OTHER\nB=b", "$OTHER", "1: A is used as it is written"],
])("%j gets a warning, and costs no other line", (text, A, warning) => {
  expect(parsed(text)).toEqual({
    values: { A, B: "b" },
    warnings: [expect.stringContaining(warning)],
  });
});

test("what init writes is read back whole", async () => {
  const value = fc
    .string({ unit: fc.constantFrom(..."a#'\"`\\n$={}A"), minLength: 1 })
    .filter(canBeSaved);
  const property = fc.property(value, value, (old, A) => {
    const text = withVariables(withVariables("A= # a remark\nB=b\n", { A: old }), { A });
    expect(parsed(text)).toEqual({ values: { A, B: "b" }, warnings: [] });
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a key with a # is sent whole, and variables that do nothing are named", async () => {
  const api = await fakeApi();
  const workspace = folder({
    ".env": `ANTHROPIC_API_KEY=${KEY}#cd\nMINE=claude-opus-5-6\nANTROPIC_BASE_URL=x\nNODE_OPTIONS=x\nUNUSED_THING=9\nverbose=1\nFOR_JOB=1\nTZ=Lisbon\nNODE_EXTRA_CA_CERTS=none.pem`,
    "config.user.yaml": `llm:\n  model: \${MINE}`,
    "agents/pickle/JOB.md": "---\nevery: ${FOR_JOB}\n---",
    "agents/pickle/AGENT.md": "You are Pickle.",
    "agents/pickle/SOUL.md": "Nothing expands ${UNUSED_THING} here.",
  });
  const { stderr } = await chat(["hi"], { workspace, env: { ANTHROPIC_BASE_URL: api.url } });
  expect(api.headers[0].authorization ?? api.headers[0]["x-api-key"]).toContain(`${KEY}#cd`);
  expect(stderr).toMatch(/ANTROPIC_BASE_URL in .* does nothing. Did you mean "ANTHROPIC_BASE_URL"/);
  expect(stderr).toMatch(/NODE_OPTIONS in .* Set it in the environment/);
  expect(stderr).toMatch(/UNUSED_THING in .* does nothing/);
  expect(stderr).toContain('"Lisbon" is not a time zone');
  expect(stderr).toMatch(/NODE_EXTRA_CA_CERTS in .* is not used.*none.pem/);
  expect(stderr).not.toMatch(/MINE|VERBOSE|FOR_JOB/);
});

test("TZ in .env is the zone of the model's clock", async () => {
  const api = await fakeApi();
  const run = spawnBrine({ env: api.env, workspace: folder({ ".env": "TZ=asia/tokyo" }) });
  run.child.stdin.end("hi\n");
  await run.exit;
  expect(JSON.stringify(api.requests[0].messages)).toContain("GMT+0900");
  expect(run.stderr).not.toContain("Warning");
});

test("no variable that the source reads is said to do nothing", () => {
  const source = join(import.meta.dirname, "../src");
  const read = globSync(join(source, "**/*.ts"), {
    exclude: (path) => path.endsWith("/test"),
  }).flatMap(
    (file) => readFileSync(file, "utf8").match(/(?<=\b(?:env|own)\??\.)[A-Z][A-Z_]+\b/g) ?? [],
  );
  const ofProcess = /^(PATH|HOME|TERM|INIT_CWD|JOURNAL_STREAM|BRINE_DOCKER|BRINE_WORKSPACE)$/;
  const unlisted = new Set(read).difference(
    new Set([...knownVariables(), ...DEFINITIONS.flatMap(({ variables }) => variables ?? [])]),
  );
  expect([...unlisted].filter((name) => !ofProcess.test(name))).toEqual([]);
});
