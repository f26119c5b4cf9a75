// The log's line for each turn, tool call, approval and job run.
// Needs: approvals, crons

import fs, { existsSync, readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scene } from "../src/features/approvals/test/approvals-helpers.ts";
import { cron } from "../src/features/crons/test/jobs.ts";
import { createAgentSession } from "../src/index.ts";
import { tryLock } from "../src/lib/lock.ts";
import { chat, eventually } from "./support/brine.ts";
import { chats, heldReply, USER } from "./support/chats.ts";
import { addDefinition } from "./support/definitions.ts";
import { call, fakeApi, KEY } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { linesIn, logOf, outcomesIn } from "./support/log.ts";
import { DAY, HOUR, MINUTE, timedChats } from "./support/timed-chats.ts";

const FULL = 32 * 1024 * 1024;

function spentIn({ workspace }) {
  const days = readdirSync(join(workspace, ".state/usage"));
  const text = days.map((day) => readFileSync(join(workspace, ".state/usage", day))).join("\n");
  return linesIn(text).reduce((sum, { usd }) => sum + usd, 0);
}

test("a script's turn and calls go to a private file, with no text, and the cost that was billed", async () => {
  const forged = `x"}\n{"event":"turn","said":"plum"}`;
  const api = await fakeApi(
    [
      call("ls", {}, `id\n${KEY}`),
      call("read", { path: "plum.txt" }),
      call("bash", { command: "echo plum" }),
      call(forged),
    ],
    "Plum.",
  );
  const run = await chat([], { ...api, args: ["-p", "Find the plum"] });
  const log = logOf(run);
  expect(outcomesIn(log).sort()).toEqual([
    "tool bash refused",
    "tool ls ok",
    "tool read failed",
    "tool unknown failed unknown_tool",
    "turn ok",
  ]);
  expect(log).not.toMatch(new RegExp(`plum|${KEY}`, "i"));
  expect(run.stderr).not.toContain('"event"');
  expect(statSync(join(run.workspace, ".logs/chat.log")).mode & 0o777).toBe(0o600);

  const turn = linesIn(log).at(-1);
  const who = { who: "cli:cli-user", role: "owner", kind: "person", agent: "pickle" };
  expect(turn).toMatchObject({ ...who, calls: 2, model: api.requests[0].model });
  expect(turn.usd).toBeGreaterThan(0);
  expect(turn.usd).toBeCloseTo(spentIn(run), 5);
  expect(turn.ms).toBeGreaterThanOrEqual(Math.max(...linesIn(log).map(({ ms }) => ms)));
  expect(turn).not.toHaveProperty("trace_id");
});

test("--no-session logs nothing, a full log is set aside, and neither a log nor a hook fails a turn", async () => {
  const args = ["--practice", "-p", "Hello"];
  const { workspace } = await chat([], { args: [...args, "--no-session"] });
  expect(existsSync(join(workspace, ".logs"))).toBe(false);

  put(workspace, { ".logs/chat.log": "" });
  truncateSync(join(workspace, ".logs/chat.log"), FULL);
  expect(outcomesIn(logOf(await chat([], { workspace, args })))).toEqual(["turn ok"]);
  expect(existsSync(join(workspace, ".logs/chat.log.1"))).toBe(true);
  expect(linesIn(logOf({ workspace }))[0].model).toBe("practice");

  addDefinition({ start: () => ({ operationEnded: () => expect.fail("Broken") }) });
  const run = await chat([], { workspace: folder({ ".logs/chat.log/x": "" }), args });
  expect(run.stderr).toMatch(/hook failed in operationEnded. Broken.*log is not being written/s);
  expect(run.code).toBe(0);
});

/** A workspace whose chat.log is due to be rotated. */
function withFullLog() {
  const workspace = folder({ ".logs/chat.log": "" });
  const file = join(workspace, ".logs/chat.log");
  truncateSync(file, FULL);
  return { file, turn: () => chat([], { workspace, args: ["--practice", "-p", "Hello"] }) };
}

test("a full log that another process has just rotated is not rotated again", async () => {
  const { file, turn } = withFullLog();
  const realStat = fs.statSync;
  const spy = vi.spyOn(fs, "statSync").mockImplementation((path, options) => {
    const stats = realStat(path, options);
    if (path === file && stats?.size === FULL) {
      fs.renameSync(file, `${file}.1`);
      fs.writeFileSync(file, "theirs\n");
    }
    return stats;
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  await turn();
  expect(statSync(`${file}.1`).size).toBe(FULL);
  expect(readFileSync(file, "utf8")).toMatch(/^theirs\n.*"turn"/);
});

test("a full log that another process is rotating still gets the line", async () => {
  const { file, turn } = withFullLog();
  onTestFinished(await tryLock(`${file}.lock`));
  await turn();
  expect(existsSync(`${file}.1`)).toBe(false);
  expect(statSync(file).size).toBeGreaterThan(FULL);
});

test("a full log that cannot be rotated still gets the line", async () => {
  const { file, turn } = withFullLog();
  fs.mkdirSync(`${file}.lock`);
  expect((await turn()).stderr).toContain("could not be rotated");
  expect(statSync(file).size).toBeGreaterThan(FULL);
});

test("a question that is asked on the spot is an approval", async () => {
  const bash = () => [call("bash", { command: "true" })];
  const [{ env }, workspace] = [await fakeApi(bash(), bash()), folder()];
  const answers = ["yes, once", "no"];
  const ui = { select: async () => answers.shift() };
  const { session } = await createAgentSession({ workspace, cwd: folder(), env, ui });
  await session.prompt("Go");
  await session.callTool("ls", {});
  await session.dispose();
  expect(outcomesIn(logOf({ workspace }))).toEqual([
    ...["approval bash approved", "tool bash ok"],
    ...["approval bash rejected", "tool bash refused", "turn ok", "tool ls ok"],
  ]);
});

test("a server logs turns that fail, are stopped, reach a limit or never start, and no command", async () => {
  const run = await chats({ config: { limits: { model_calls: 2 } } });
  const outcomes = () => outcomesIn(run.stderr);
  run.api.script({ status: 529, message: "Quoting the plum" });
  await run.ask("One", { user: USER });
  run.api.script(heldReply());
  await run.tell("Two");
  await eventually(() => run.api.requests.length).toBe(2);
  await run.tell("/stop");
  await eventually(outcomes).toContain("turn stopped");
  run.api.script([call("ls")], [call("ls")]);
  await run.tell("Three");
  await eventually(outcomes).toHaveLength(5);
  put(run.workspace, {
    "agents/pickle/AGENT.md": "---\nllm: {provider: openai, model: x}\n---\nHi",
  });
  await run.tell("Four", { group: "-5" });
  await eventually(outcomes).toEqual([
    ...["turn failed overloaded", "turn stopped", "tool ls ok", "tool ls ok"],
    ...["turn refused message_allowance", "turn failed not_started"],
  ]);
  await run.stop();
  const lines = linesIn(logOf(run, "brine.log"));
  expect(lines).toEqual(linesIn(run.stderr));
  expect(lines[0]).toMatchObject({ who: "test:22", role: "user", level: "warn", usd: 0 });
  expect(JSON.stringify(lines)).not.toContain("plum");
});

test("an approval says who answered and how long that took, also after a restart", async () => {
  const first = await scene();
  const { id } = await first.hold();
  first.clock.advance(5 * MINUTE);
  const run = await first.restart();
  await run.tell(`/approve ${id.slice(-6)}`);
  await run.clock.eventually(() => outcomesIn(run.stderr), 10).toContain("turn ok");
  expect(outcomesIn(first.stderr)).toEqual(["tool bash waiting", "turn waiting"]);
  expect(outcomesIn(run.stderr)).toEqual(["approval bash approved", "tool bash ok", "turn ok"]);
  const [approval] = linesIn(run.stderr);
  expect(approval).toMatchObject({ who: "test:11", by: "test:11", request: id.slice(-6) });
  expect(approval.ms).toBeGreaterThanOrEqual(5 * MINUTE);
  expect(linesIn(run.stderr).map(({ role }) => role)).toEqual(["owner", "owner", "owner"]);
});

test("an approved call that the server's end cuts short is in the log file", async () => {
  const run = await scene();
  const { id } = await run.hold([call("bash", { command: "echo run >> runs; sleep 100" })]);
  await run.tell(`/approve ${id}`);
  await eventually(run.runs).toBe("run\n");
  run.host.emit("SIGTERM");
  await eventually(() => run.stderr).toContain("Waiting for 1 approved call");
  run.host.emit("SIGTERM");
  await run.clock.eventually(() => run.stderr, 1000).toContain("Stopped.");
  await run.exit;
  expect(outcomesIn(logOf(run, "brine.log"))).toContain("tool bash stopped");
});

test.each([
  ["rejected", (run, id) => run.tell(`/reject ${id}`)],
  ["stopped", (run) => run.tell("/stop")],
  ["expired", (run) => run.clock.advance(8 * DAY)],
])("an approval that is %s has one line", async (outcome, end) => {
  const run = await scene();
  await end(run, (await run.hold()).id.slice(-6));
  const approvals = () => outcomesIn(run.stderr).filter((line) => line.startsWith("approval"));
  await run.clock.eventually(approvals).not.toEqual([]);
  await run.pass(0);
  expect(approvals()).toEqual([`approval bash ${outcome}`]);
});

test("a job's run has its turn's cost, and a reminder has none", async () => {
  const run = await timedChats({
    files: {
      "crons/news/CRON.md": cron("every: 1h"),
      "crons/tea/CRON.md": cron("every: 1h\nreminder: true"),
    },
  });
  const lineOf = (event, job) =>
    linesIn(run.stderr).find((line) => line.event === event && line.job === job);
  await run.pass(0);
  run.clock.advance(HOUR);
  await run.clock.eventually(() => lineOf("job", "news") && lineOf("job", "tea")).toBeDefined();
  const { usd, who, run: id } = lineOf("turn", "news");
  expect(usd).toBeGreaterThan(0);
  expect(lineOf("job", "news")).toMatchObject({ outcome: "ok", kind: "job", usd, who, run: id });
  expect(lineOf("job", "tea")).toMatchObject({ outcome: "ok", kind: "job", usd: 0, who });
  expect([lineOf("job", "news").role, lineOf("job", "tea").role]).toEqual(["owner", "owner"]);
});
