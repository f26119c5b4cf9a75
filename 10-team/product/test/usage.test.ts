import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NAME } from "../src/lib/name.ts";
import { chat, eventually, piped } from "./support/brine.ts";
import { delta, fakeOpenai, finish } from "./support/fake-openai.ts";
import { folder } from "./support/files.ts";
import { keepGoing, reading } from "./support/keep-going.ts";

const TODAY = ".state/usage/2031-01-02.jsonl";
const STORED = readFileSync(join(import.meta.dirname, "fixtures/usage-v1.jsonl"), "utf8");

test("/usage adds up every call, summaries too, for the session and for the day", async () => {
  const { api, run, workspace } = await keepGoing();
  await run(["another session"]);
  const { stdout } = await run([...Array(6).fill("word ".repeat(999)), "/compact", "/usage"]);

  const output = readFileSync(join(workspace, TODAY), "utf8")
    .match(/(?<="output":)\d+/g)
    .map(Number);
  const cost = api.usage.map((used, at) => {
    const input =
      used.input_tokens +
      used.cache_read_input_tokens * 0.05 +
      used.cache_creation_input_tokens * 1.25;
    return (input * 2 + output[at] * 10) / 1e6;
  });
  const dollars = (costs) => costs.reduce((sum, each) => sum + each).toFixed(4);
  expect(stdout).toMatch(
    new RegExp(
      `Session +7 calls, [\\d,]+ tokens in \\([67]\\d% cached\\).*\\$${dollars(cost.slice(1))}\n`,
    ),
  );
  expect(stdout).toMatch(new RegExp(`Today +8 calls.*\\$${dollars(cost)}\nBudget +none`));
});

test("usage stored in format 1 is counted, around a torn line, and a newer format is refused", async () => {
  const { run } = await keepGoing({ files: { [TODAY]: `${STORED}\n{"version":1,"ti` } });
  expect((await run(["/usage"])).stdout).toContain(
    "2 calls, 10,000 tokens in (90% cached), 501 out, $0.0088, without 1 call of unknown price",
  );
  expect((await run(["hi", "/usage"])).stdout).toMatch(/Today +3 calls/);

  const newer = await keepGoing({ files: { [TODAY]: '{"version":2}\n' } });
  expect((await newer.run(["/usage"])).stderr).toContain(`newer ${NAME}`);
});

test.each(["daily_tokens: 6000", "daily_usd: 0.008"])(
  "the budget {%s} stops a turn midway, until tomorrow",
  async (budget) => {
    const replies = Array(9).fill(reading("small"));
    const { api, run, clock } = await keepGoing({
      config: `budget: {${budget}}\nfallback_models: claude-haiku-5-5`,
      replies,
    });
    const stopped = await run(["work"], "-p");
    expect(stopped).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`raise budget.${budget.split(":")[0]}`),
    });
    const calls = api.requests.length;
    expect(calls).toBeLessThan(5);

    expect([(await run(["other"], "-p")).code, api.requests.length]).toEqual([1, calls]);
    clock.time += 24 * 60 * 60 * 1000;
    replies.length = 0;
    expect((await run(["go on"], "-c", "-p")).code).toBe(0);
  },
);

test("a chat that is open sees what another process has spent", async () => {
  const { options, run, workspace } = await keepGoing({ config: "budget: {daily_tokens: 2500}" });
  const open = piped(options);
  open.stdin.write("one\n");
  await eventually(() => open.stdout).toBe("pickle> ok\n");
  await run(["elsewhere"]);
  open.stdin.write("two\n");
  await eventually(() => open.stderr).toContain("budget is spent");

  rmSync(join(workspace, TODAY));
  open.stdin.end("three\n");
  await open.exit;
  expect(open.stdout).toBe("pickle> ok\npickle> ok\n");
});

test("a budget in dollars refuses a model with no price, until it is given one", async () => {
  const config = "llm: {model: claude-haiku-5-6}\nbudget: {daily_usd: 5}";
  expect((await (await keepGoing({ config })).run(["hi"])).stderr).toContain("has no price");

  const { run } = await keepGoing({
    config: `${config}\nprices:\n  claude-haiku-5-6: {input: 1000, output: 0}`,
  });
  expect((await run(["hi", "/usage"])).stdout).toMatch(/Today .*\$[1-9]\.\d\d\nBudget +\$5\.00/);
});

test("a server that reports no usage does not get round a budget", async () => {
  const api = await fakeOpenai("other", [delta({ content: "ok" }), finish("stop")]);
  const workspace = folder({ "config.user.yaml": "budget: { daily_tokens: 1 }" });
  expect((await chat(["hi", "again"], { ...api, workspace })).stderr).toContain("budget is spent");
});
