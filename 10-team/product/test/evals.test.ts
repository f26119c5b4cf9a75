// The command `pnpm evals`, on a task that takes one call. eval-tasks.test.ts proves the tasks.

import { execSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readBaseline } from "../evals/baseline.ts";
import { chanceOfSoFewPasses } from "../evals/chance.ts";
import { compare } from "../evals/compare.ts";
import { readFiles } from "../evals/files.ts";
import { findTasks, parseTasks } from "../evals/find-tasks.ts";
import { copyInstructions } from "../evals/instructions.ts";
import { chat } from "./support/brine.ts";
import { hasSandbox, runEvals, runOnce } from "./support/evals.ts";
import { call, fakeApi, KEY } from "./support/fake-api.ts";
import { calling, fakeOpenai } from "./support/fake-openai.ts";
import { FIXTURES, folder, put } from "./support/files.ts";
import { has } from "./support/programs.ts";

const { PATH } = process.env;
const TASK = "explain-template";
const RIGHT = "It is binary.";
const OVERLOADED = { status: 529, type: "overloaded_error", headers: { "retry-after-ms": "1" } };
const SAVE = ["--save", "--baseline=saved.json"];
const bash = (command) => call("bash", { command });
const savedIn = (cwd) => readBaseline(join(cwd, "saved.json"));

async function answering(otherwise, ...script) {
  return Object.assign(await fakeApi(...script), { otherwise });
}

describe("what is measured", () => {
  test("the user's instructions, model and key, and nothing else of theirs", async () => {
    const api = await answering(RIGHT);
    const workspace = folder({ "config.user.yaml": "skills_path: own\n" });
    await chat([], { workspace });
    put(workspace, {
      ".env": `OWN_KEY=${KEY}\nANTHROPIC_BASE_URL=${api.url}\nOWN_MODEL=claude-opus-5-6`,
      "config.user.yaml": `skills_path: own\nllm:\n  api_key: \${OWN_KEY}\nbudget:\n  daily_usd: 0`,
      "agents/pickle/AGENT.md": `---\nallow_skills: true\nmodel: \${OWN_MODEL}\n---\nBe a heron.`,
      "AGENTS.md": "Say please.",
      "prompts/explain.md": "Teach me $@",
      "own/fishing/SKILL.md": "---\ndescription: Catch fish\n---\nWait.",
      "memories/topics/me.md": "- I use JavaScript at the clinic.",
      "extensions/own.js": "export default () => { throw new Error('It was loaded.'); };",
    });
    rmSync(join(workspace, "own/git"), { recursive: true });
    const before = readFiles(workspace);

    const { stdout, stderr, code } = await runEvals([TASK, "--repeat=1", "-w", workspace]);
    expect(stdout).toContain("on anthropic/claude-opus-5-6");
    expect(stdout).toMatch(/^explain-template +1\/1 +1\.0 +\$0\.0*[1-9]/m);
    expect(code).toBe(0);
    expect(api.system()).toMatch(/^Be a heron.*Say please.*fishing: Catch fish/s);
    expect(api.system()).not.toContain("- git:");
    expect(api.said()[0]).toContain("Teach me why");
    expect(JSON.stringify(api.requests) + stderr).not.toMatch(/clinic|It was loaded/);
    expect(JSON.stringify(api.requests)).not.toContain(workspace);
    expect(readFiles(workspace)).toEqual(before);
    expect(existsSync(api.system().match(/Working folder: (.*)\/run-/)[1])).toBe(false);
  });

  test("linked instructions are copied, but not what a skill hides or links to", () => {
    const elsewhere = folder({
      "fish/SKILL.md": "Fish",
      "fish/.env": "A=1",
      "AGENT.md": "Me",
      key: "k",
    });
    const workspace = folder({ "skills/.keep": "", "agents/me/notes.db": "" });
    symlinkSync(join(elsewhere, "fish"), join(workspace, "skills/fish"));
    symlinkSync(join(elsewhere, "AGENT.md"), join(workspace, "agents/me/AGENT.md"));
    symlinkSync(join(workspace, "skills"), join(workspace, "skills/loop"));
    symlinkSync(join(elsewhere, "key"), join(elsewhere, "fish/key"));
    symlinkSync(elsewhere, join(elsewhere, "fish/all"));
    symlinkSync("gone", join(elsewhere, "fish/dangling"));

    const copy = folder();
    const paths = ["agents", "skills", "prompts"].map((name) => [
      `${name}_path`,
      join(workspace, name),
    ]);
    copyInstructions({ workspace, ...Object.fromEntries(paths) }, copy);
    expect(readFiles(copy)).toEqual({ "agents/me/AGENT.md": "Me", "skills/fish/SKILL.md": "Fish" });
  });
});

describe("the shell", () => {
  test.runIf(hasSandbox())(
    "sees no file or variable of the user's, and nor does a check",
    async () => {
      const own = join(folder({ diary: "hush" }), "diary");
      // Any sandbox hides /tmp, where the other two may be.
      const look = `cat ${own} ${import.meta.filename}; ls /var; env`;
      const api = await answering(RIGHT, [bash(look)]);
      const env = { ...api.env, PATH, MOOD: "hush" };
      const { code } = await runEvals([TASK, "--repeat=1"], { env });
      expect(code).toBe(0);
      const [{ text }] = api.results();
      expect(text.match(/No such file/g)).toHaveLength(3);
      expect(text).toContain("PATH=");
      expect(text).not.toMatch(/hush|sk-test/);

      const check = ({ shell }) => shell("ls /var");
      const { reason } = await runOnce({ messages: ["Hi"], shell: true, check });
      expect(reason).toContain("No such file");
    },
  );

  test("is refused where no sandbox starts, and its tasks are not run", async () => {
    const made = join(folder(), "made");
    const api = await answering(RIGHT, [bash(`touch ${made}`)]);
    const programs = folder();
    writeFileSync(join(programs, "bwrap"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    const env = { ...api.env, PATH: programs + delimiter + PATH };
    const old = readFileSync(join(FIXTURES, "evals-baseline-v1.json"), "utf8");
    const cwd = folder({ "saved.json": old.replace("first-example", "fix-a-bug") });
    const args = [TASK, "fix-a-bug", "--repeat=1", ...SAVE];
    const { stdout, stderr, code } = await runEvals(args, { env, cwd });
    expect(stderr).toContain("These need one, and are not run: fix-a-bug.");
    expect(stdout).toMatch(/^fix-a-bug +- .* not run$/m);
    expect(api.results()[0]).toMatchObject({ failed: true, text: expect.stringMatching(/den/) });
    expect(existsSync(made)).toBe(false);
    // Its saved score stays, and that it went unmeasured is no success.
    expect(Object.keys(savedIn(cwd).tasks)).toEqual([TASK, "fix-a-bug"]);
    expect(code).toBe(2);
  });

  test.runIf(has("git"))(
    "is the user's own with --unsandboxed, but a transcript has no key",
    async () => {
      const own = join(folder({ key: `It is ${KEY}.` }), "key");
      const api = await answering("Done.", [bash(`cp ${own} found`)]);
      const env = { ...api.env, PATH };
      const { cwd } = await runEvals([TASK, "--repeat=1", "--unsandboxed"], { env });
      const [transcript] = Object.values(readFiles(cwd));
      expect(transcript).toMatch(/## found, at the end\W+It is \[secret\]/);
    },
  );
});

describe("a saved run", () => {
  test("shows a regression, and is replaced then only on purpose", async () => {
    const api = await answering(RIGHT);
    const { cwd, code } = await runEvals([TASK, ...SAVE], api);
    expect(code).toBe(0);
    const where = { env: api.env, cwd };
    await runEvals(["invent-nothing", "--repeat=1", ...SAVE], where);
    const { tasks } = savedIn(cwd);
    expect(tasks).toMatchObject({
      [TASK]: { passed: 3, calls: 3 },
      "invent-nothing": { passed: 0 },
    });

    api.otherwise = "Nobody knows.";
    const worse = await runEvals([TASK, ...SAVE], where);
    expect(worse.stdout).toMatch(/^explain-template +0\/3 .* 3\/3 .* REGRESSED$/m);
    expect(worse.code).toBe(1);
    const transcript = readFileSync(worse.stdout.match(/\S+-1\.md$/m)[0], "utf8");
    expect(transcript).toMatch(/the cause: expected.*0\.1 \+ 0\.2.*Nobody knows/s);

    const few = await runEvals([TASK, "--repeat=1", "--baseline=saved.json"], where);
    expect(few.stdout).toMatch(/could be luck.*too few runs/s);
    expect(few.code).toBe(0);

    for (const other of ["--practice", "--model=claude-opus-5-6", "--repeat=2"]) {
      const refused = await runEvals([TASK, other, ...SAVE], where);
      expect(refused.stderr).toContain("--baseline another file.");
    }
    expect(savedIn(cwd).tasks).toEqual(tasks);

    const [, accept] = worse.stdout.match(/not replaced, because of the regression.*\n +(cp .*)/);
    execSync(accept);
    expect(savedIn(cwd).tasks).toMatchObject({ ...tasks, [TASK]: { passed: 0, runs: 3 } });
  });

  test("that someone else saves during the runs is not replaced", async () => {
    const cwd = folder();
    const api = await fakeApi(() => {
      put(cwd, { "saved.json": "theirs" });
      return RIGHT;
    });
    const { stdout, code } = await runEvals([TASK, "--repeat=1", ...SAVE], { env: api.env, cwd });
    expect(stdout).toContain("not replaced, because it changed during the runs");
    expect([readFiles(cwd)["saved.json"], code]).toEqual(["theirs", 2]);
  });

  test("of version 1 opens whole, and comparing nothing is no success", async () => {
    const file = join(FIXTURES, "evals-baseline-v1.json");
    expect(readBaseline(file)).toEqual(JSON.parse(readFileSync(file, "utf8")));
    const { stdout, code } = await runEvals([TASK, "--repeat=1", "--practice", "--baseline", file]);
    expect(stdout).toMatch(/ new$/m);
    expect(stdout).toContain("since removed: first-example, second-example.");
    expect(code).toBe(2);
  });

  const score = (passed, runs, fingerprint = "a") => ({ passed, runs, fingerprint });

  test.each([
    [score(3, 3), score(0, 3), "REGRESSED"],
    [score(3, 3), score(1, 3), "lower"],
    [score(5, 5), score(1, 5), "REGRESSED"],
    [score(5, 5), score(2, 5), "lower"],
    [score(10, 10), score(6, 10), "REGRESSED"],
    [score(10, 10), score(7, 10), "lower"],
    [score(3, 3), score(2, 10), "REGRESSED"],
    [score(1, 2), score(5, 10), "same"],
    [score(0, 3), score(3, 3), "higher"],
    [score(3, 3), score(0, 3, "b"), "changed"],
    [score(3, 3), undefined, "not run"],
  ])("%j and then %j is %s", (before, now, verdict) => {
    const result = compare(["a"], new Map([["a", now]]), { tasks: { a: before } });
    expect(result).toMatchObject({ rows: [{ verdict }], hasRegressed: verdict === "REGRESSED" });
  });

  test("small drops in five tasks are a regression together, but not in four", () => {
    function hasRegressed(names) {
      const all = (passed) => names.map((name) => [name, score(passed, 3)]);
      return compare(names, new Map(all(2)), { tasks: Object.fromEntries(all(3)) }).hasRegressed;
    }
    expect([hasRegressed([..."abcd"]), hasRegressed([..."abcde"])]).toEqual([false, true]);
  });

  test("the chance equals a count of all the ways to deal out the passes", async () => {
    const runs = fc.array(fc.boolean(), { minLength: 1, maxLength: 3 });
    const tally = (all) => ({ runs: all.length, passed: all.filter(Boolean).length });
    /** The new runs' passes, in each order of the runs that has the same passes in all. */
    function deals([before, now]) {
      const size = before.length + now.length;
      const orders = Array.from({ length: 2 ** size }, (_, bits) =>
        Array.from({ length: size }, (_, at) => (bits >> at) & 1),
      );
      return orders
        .filter((order) => tally(order).passed === tally([...before, ...now]).passed)
        .map((order) => tally(order.slice(before.length)).passed);
    }
    const property = fc.property(fc.tuple(runs, runs), fc.tuple(runs, runs), (first, second) => {
      const tasks = [first, second];
      const totals = deals(tasks[0]).flatMap((one) => deals(tasks[1]).map((other) => one + other));
      const pairs = tasks.map(([before, now]) => ({ before: tally(before), now: tally(now) }));
      const asFew = totals.filter((total) => total <= pairs[0].now.passed + pairs[1].now.passed);
      expect(chanceOfSoFewPasses(pairs)).toBeCloseTo(asFew.length / totals.length, 9);
    });
    await fc.assert(property, { seed: 24, numRuns: 50 });
  });
});

describe("what is not the agent's fault", () => {
  async function expectUnscored(run, reason) {
    const { stdout, code, cwd } = await run;
    expect(stdout).toMatch(/^Incomplete, .*\nNothing is saved\./m);
    expect(stdout).toMatch(reason);
    expect(stdout).not.toMatch(/^failed/m);
    expect(existsSync(join(cwd, "saved.json"))).toBe(false);
    return { stdout, code };
  }

  test("a bad key stops the runs at once, and is not shown", async () => {
    const api = await fakeApi();
    const env = { ...api.env, ANTHROPIC_API_KEY: "sk-wrong-0123456789" };
    const run = await runEvals([TASK, ...SAVE], { env });
    expect((await expectUnscored(run, /no score for 3 of 3 runs.*key/)).code).toBe(2);
    expect(api.requests).toHaveLength(1);
    expect(run.stdout + JSON.stringify(readFiles(run.cwd))).not.toContain("sk-wrong");
  });

  test("an outage stops them after three", async () => {
    const api = await answering({ status: 400, type: "invalid_request_error", message: "No room" });
    const { code } = await expectUnscored(runEvals([TASK, "--repeat=9", ...SAVE], api), /No room/);
    expect([code, api.requests.length]).toEqual([2, 3]);
  });

  test("a retry that works is scored, and goes to no fallback model", async () => {
    const api = await answering(RIGHT, OVERLOADED);
    const agent = "---\nfallback_models: [claude-haiku-5-5]\n---\nBe brief.";
    const workspace = folder({ "agents/pickle/AGENT.md": agent });
    const { stdout } = await runEvals([TASK, "--repeat=1", "-w", workspace], api);
    expect(stdout).toContain("1 of 1 run passed (100%). 2 model calls");
    expect(api.requests.map(({ model }) => model)).toEqual(Array(2).fill("claude-sonnet-5-6"));
  });

  test.each([
    ["a price", [], ["--max-usd=0.001"], /Raise --max-usd/],
    [
      "no price",
      ["--model=other/own"],
      ["--max-tokens=10"],
      /unpriced tokens\. Raise --max-tokens/,
    ],
  ])("the cap stops a model with %s before its next call", async (_, model, cap, reason) => {
    const api = await (model[0] ? fakeOpenai("other", calling("ls", {})) : fakeApi([call("ls")]));
    const { code } = await expectUnscored(runEvals([TASK, ...model, ...cap, ...SAVE], api), reason);
    expect([code, api.requests.length]).toEqual([2, 1]);
  });

  test("the cap stops a summary too", async () => {
    const api = await fakeApi();
    const budget = {
      whyStopped: () => (api.requests.length === 3 ? "Spent." : undefined),
      record() {},
    };
    const result = await runOnce({ messages: ["a", "b", "c", "/compact"], check() {} }, api, {
      budget,
    });
    expect(result).toMatchObject({ status: "unscored", reason: "Spent.", calls: 3 });
  });

  test("a check that never ends is cut short", async () => {
    const stop = new AbortController();
    const check = () => new Promise(() => setImmediate(() => stop.abort()));
    const result = await runOnce({ messages: ["a"], check }, undefined, { interrupt: stop.signal });
    expect(result.status).toBe("unscored");
  });

  test("an interrupt ends the call under way", async () => {
    const interrupt = new AbortController();
    const api = await fakeApi(() => new Promise(() => interrupt.abort()));
    const run = runEvals([TASK, ...SAVE], { env: api.env, interrupt });
    expect((await expectUnscored(run, /interrupted/)).code).toBe(130);
    expect(api.requests).toHaveLength(1);
  });
});

describe("mistakes", () => {
  const saved = readFileSync(join(FIXTURES, "evals-baseline-v1.json"), "utf8");

  test.each([
    [[], "There is no API key. Set ANTHROPIC_API_KEY"],
    [["explain-templat3"], 'Did you mean "explain-template"?'],
    [["--repeat=0"], "a whole number above 0"],
    [["--max-usd=lots"], "a number above 0"],
    [["--baseline", "--save"], "Its value is missing"],
    [["--sve"], "Did you mean --save?"],
    [["-w", "nowhere"], "There is no workspace"],
    [["-a", "nobody"], 'There is no agent "nobody"'],
    [["--baseline=none.json"], "There is no saved run"],
    [["--baseline=cut.json", "--save"], "cut.json is not a saved run, or is damaged"],
    [["--baseline=odd.json"], "tasks.first-example: has more passes than runs"],
    [["--baseline=new.json", "--save"], "was written by a newer"],
    [["--practice", "--baseline=cut.json/a.json", "--save"], "A file is in the way"],
    [["--practice", "--results=cut.json"], "A file is in the way"],
  ])("%j is refused", async (args, message) => {
    const cwd = folder({
      "cut.json": saved.slice(0, 200),
      "odd.json": saved.replace('"passed": 2', '"passed": 4'),
      "new.json": saved.replace('"version": 1', '"version": 2'),
    });
    const { stdout, stderr, code } = await runEvals(args, { cwd });
    expect(stderr).toContain(message);
    expect([stdout, code]).toEqual(["", 2]);
  });

  test("a wrong task is refused, with its file", async () => {
    const check = () => {};
    expect(() => parseTasks({ a: { messages: ["x"], check, file: {} } })).toThrow('key: "file"');
    expect(() => parseTasks({ a: { messages: ["x"], check, files: { "../b": "" } } })).toThrow(
      "no ..",
    );
    const text = 'export default { twin: { messages: ["x"], check() {} } };';
    const root = folder({ "evals/tasks/a.eval.ts": text, "src/features/b/evals/b.eval.ts": text });
    await expect(findTasks(root)).rejects.toThrow(
      /b\.eval\.ts: .*a\.eval\.ts has a task "twin" too/,
    );
  });

  test("a syntax error is given with its line", async () => {
    const root = folder({ "evals/tasks/a.eval.ts": "export default {\n  a: 1\n  b: 2,\n};" });
    await expect(findTasks(root)).rejects.toThrow("a.eval.ts:3: ");
  });

  test("a check that returns false fails the run", async () => {
    expect(await runOnce({ messages: ["a"], check: () => false })).toMatchObject({
      status: "failed",
    });
  });

  test("a task's fingerprint follows its messages and its check", () => {
    const tasks = parseTasks({
      a: { messages: ["x"], check: () => 1 },
      b: { messages: ["x"], check: () => 1 },
      c: { messages: ["y"], check: () => 1 },
      d: { messages: ["x"], check: () => 2 },
    });
    const [first, ...others] = tasks.map(({ fingerprint }) => fingerprint);
    expect(others.map((each) => each === first)).toEqual([true, false, false]);
  });
});
