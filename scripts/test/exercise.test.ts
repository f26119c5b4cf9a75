// `pnpm --filter NN exercise`, as a learner uses it.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Chalk } from "chalk";
import { expect, onTestFinished, test } from "vitest";
import { prepareCopy, runCopy, runSolution } from "../exercise/commands.ts";
import { loadExercise } from "../exercise/definition.ts";
import { createCourse, PROJECT_ROOT } from "./support/course.ts";
import { ENVIRONMENT } from "./support/tool.ts";

const MAIN = join(PROJECT_ROOT, "scripts/exercise/main.ts");
const LOOP = "my-work/00-chat/src/core/loop.ts";
const APP = "my-work/00-chat/src/app.ts";
const EMPTY = /throw .*/;

async function start({ limitMs } = {}) {
  const course = createCourse();
  const step = course.path("00-chat");
  const [exercise, chalk] = [await loadExercise(step), new Chalk({ level: 0 })];
  const context = { step, exercise, chalk, limitMs, typedIn: course.root, width: 100 };
  const options = { cwd: step, env: { ...ENVIRONMENT, INIT_CWD: course.root }, encoding: "utf8" };
  prepareCopy(context);
  const run = async () => (await runCopy(context)).render({}).join("\n\n");
  return { ...course, context, options, run };
}

test("the copy is hidden from git, and the report says what is wanted and where", async () => {
  const { git, context, edit } = await start();
  expect(git("status", "--short")).not.toContain("my-work");
  // The program catches what the empty function throws, and gives the right answer anyway.
  edit(LOOP, EMPTY, "try { $& } catch { return 2; }");
  edit("00-chat/src/old.ts", /$/, "// Changed since.\n");

  const { succeeded, render } = await runCopy(context);
  const report = render({}).join("\n");
  expect(succeeded).toBe(false);
  expect(report).toContain(`Stage 1 of 3: Return one less.\nEdit ${LOOP}:1  loop`);
  expect(report).toContain("✗ 3 gives 2\nNot written yet: loop.");
  expect(report).toContain("has changed since your copy was made (src/old.ts)");

  const hints = () =>
    render({ hint: true })
      .join("\n")
      .match(/^Hint.*/gm);
  const [first, second] = ["Hint 1 of 2: Subtract.", "Hint 2 of 2: Subtract one."];
  expect([hints(), hints(), hints()]).toEqual([[first], [first, second], [first, second]]);
});

test("--watch shows the failed expectation and the learner's output, then reruns on a save", async () => {
  const { edit, options } = await start();
  edit(LOOP, EMPTY, 'console.log("got", { turns }); return turns - 1;');
  edit(APP, EMPTY, "return loop(1);");
  const child = spawn(process.execPath, [MAIN, "--watch"], options);
  onTestFinished(() => child.kill() && once(child, "close"));
  let output = "";
  child.stdout.on("data", (text) => {
    output += text;
  });
  const shown = () => expect.poll(() => output, { timeout: 30_000 });

  await shown().toContain("Watching");
  expect(output).toContain("✓ 1. Count down\n✓ 2. Wire it\n→ 3. Stop");
  expect(output).toContain("expected -1 to be +0");
  expect(output).toContain("The test is at 00-chat/exercise/stages.test.ts:7");
  expect(output).toContain("in that test:\n│ got { turns: 0 }\n\n");

  edit(LOOP, /^([\s\S]*)turns - 1/, "\uFEFF$1Math.max(turns - 1, 0)\r\n");
  await shown().toContain("All 3 stages pass.");
}, 70_000);

test.each([
  ["a syntax error", "return (;", RegExp(`Syntax error: .*\nAt ${LOOP}:4`)],
  ["an endless loop", "for (;;) await 0;", RegExp(`loop that never ends.\nAt ${LOOP}:[45]`)],
  ["a promise that never settles", "await new Promise(() => {});", /did not finish/],
  ["an error in the background", "Promise.reject(Error('Oh')); return 2;", /Error: Oh\nAt .*:4/],
  ["a crash", "process.kill(process.pid, 'SIGKILL');", /✗ 3 gives 2\n\nThe program crashed/],
])("%s gets a plain message", async (name, body, message) => {
  const { edit, run } = await start({ limitMs: /never|endless/.test(name) ? 500 : undefined });
  edit(LOOP, "export function", "export async function");
  edit(LOOP, EMPTY, body);
  expect(await run()).toMatch(message);
});

test("a deleted file is named, and no reset loses an attempt", async () => {
  const { context, edit, read, remove, run } = await start();
  const fresh = read(LOOP);
  edit(LOOP, EMPTY, "return 1;");
  remove(APP);
  await expect(run()).rejects.toThrow(`${APP} is missing.`);

  expect(prepareCopy(context, true).join()).toContain("kept in my-work/00-chat-attempt-1/");
  edit(LOOP, EMPTY, "return 2;");
  expect(prepareCopy(context, true).join()).toContain("kept in my-work/00-chat-attempt-2/");
  expect(read("my-work/00-chat-attempt-1/src/core/loop.ts")).toContain("return 1;");
  expect(read("my-work/00-chat-attempt-2/src/core/loop.ts")).toContain("return 2;");
  expect(read(LOOP)).toBe(fresh);
});

test("the solution passes whatever the attempt holds, and leaves it alone", async () => {
  const { context, read, write } = await start();
  write({ [LOOP]: "not ( code" });
  expect((await runSolution(context)).succeeded).toBe(true);
  expect(read(LOOP)).toBe("not ( code");
});

test("chat runs the copy with its flags and its own workspace, and a failed run exits with 1", async () => {
  const { options, write } = await start();
  const report = "console.log(process.argv.slice(2).join(), process.env.BRINE_WORKSPACE);";
  write({ "my-work/00-chat/src/main.ts": `${report} process.exit(3);`, [LOOP]: "(" });
  options.env.BRINE_WORKSPACE = "real";
  expect(spawnSync(process.execPath, [MAIN, "chat", "-w", "x", "--help"], options)).toMatchObject({
    status: 3,
    stdout: "chat,-w,x,--help undefined\n",
    stderr: "Still empty, and will throw if called: app.\n",
  });
  expect(spawnSync(process.execPath, [MAIN], options).status).toBe(1);
});
