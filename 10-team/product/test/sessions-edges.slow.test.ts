// The rarer and longer cases of sessions. The main paths are in sessions.test.ts.

import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fileStore } from "../src/base/sessions/file-store.ts";
import { parseLog } from "../src/base/sessions/parse.ts";
import { moveLeaf } from "../src/core/session-tree.ts";
import { StoredSession } from "../src/core/stored-session.ts";
import { buildRequest } from "../src/engine/request.ts";
import { NAME } from "../src/lib/name.ts";
import { refusalOf } from "./support/api-rules.ts";
import { chat, eventually, piped, terminal } from "./support/brine.ts";
import { fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { linesIn, sessionFiles } from "./support/sessions.ts";
import { FIXTURE, withSessions } from "./support/shared/sessions.ts";

describe("a session file", () => {
  test.each([
    ['{"type":"session","format":"brine","version":2}\n', `newer ${NAME}`],
    ['{"type":"session","version":3,"id":"a","timestamp":"","cwd":""}\n', `not a ${NAME} session`],
  ])("that is not ours to read is refused untouched (%#)", async (content, message) => {
    const workspace = folder({ ".history/a.jsonl": content });
    const run = await chat(["hi"], { workspace, args: ["-c"] });
    expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    expect(readFileSync(join(workspace, ".history/a.jsonl"), "utf8")).toBe(content);
  });
});

describe("resuming", () => {
  test("with a wrong choice of session is refused", async () => {
    const named = (name) => [["hi"], "--name", name];
    const { run } = await withSessions(named("only"), named("twin"), named("twin"));
    const choices = [
      [["--session", "nothing"], 'no session "nothing"'],
      [["--session", ""], "is empty"],
      [["--session", "twin"], "2 sessions match"],
      [["--session", "./BOOTSTRAP.md"], `not a ${NAME} session`],
      [["--fork", "gone.jsonl"], "There is no file"],
      [["--session", "only", "-a", "otter"], 'is with the agent "pickle". To go on'],
      [["-c", "--fork", "only"], "cannot be used with"],
      [["-r"], "needs a terminal"],
    ];
    for (const [args, message] of choices) {
      expect(await run(["hi"], ...args)).toMatchObject({
        code: 1,
        stdout: "",
        stderr: expect.stringContaining(message),
      });
    }
  });

  test("with nothing to continue starts afresh, and says so", async () => {
    const run = await (await withSessions()).run(["hi"], "-c");
    expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining("no earlier session") });
  });

  test("a session that is open is refused, but can be forked, and is free afterwards", async () => {
    const { api, run, workspace, ids, files } = await withSessions([["first"]]);
    const holder = piped({ ...api, workspace, args: ["-c"] });
    holder.stdin.write("held\n");
    await eventually(() => holder.stdout).toBe("pickle> ok\n");
    const before = readFileSync(files[0]);

    expect((await run(["hi"], "-c")).stderr).toContain("open in another process");
    await run(["forked"], "--fork", ids[0], "-a", "otter");
    expect(api.said().filter((line) => line.startsWith("user"))).toEqual([
      "user: first",
      "user: held",
      "user: forked",
    ]);
    const fork = sessionFiles(workspace).find((file) => file !== files[0]);
    expect(linesIn(fork)[0]).toMatchObject({ parentSession: ids[0], agent: "otter" });
    expect(readFileSync(files[0])).toEqual(before);

    holder.stdin.end();
    await holder.exit;
    expect((await run(["hi"], "--session", ids[0])).code).toBe(0);
  });

  test("-r fits a small screen, and shows no control sequence", async () => {
    const { api, workspace } = await withSessions(
      ...Array(8).fill([[`\x1b]0;x\x07${"好".repeat(40)}`]]),
    );
    const tty = await terminal({
      ...api,
      workspace,
      args: ["-r"],
      first: /navigate/,
      columns: 50,
      rows: 9,
    });
    expect((await tty.screen()).match(/好…$/gm)).toHaveLength(4);
    expect(tty.raw()).not.toContain("\x1b]0;");
  });
});

describe("damage", () => {
  test.each([
    [0, "\0\0\0", ["user: one", "assistant: ok", "user: two", "assistant: ok", "user: three"]],
    [2, "null", ["user: one", "user: two", "assistant: ok", "user: three"]],
    [
      2,
      '{"type":"message","id":"x","parentId":null,"timestamp":"","message":7}',
      ["user: one", "user: two", "assistant: ok", "user: three"],
    ],
  ])("to line %i costs that line only", async (index, junk, said) => {
    const { api, run, files } = await withSessions([["one", "two"]]);
    writeFileSync(
      files[0],
      readFileSync(files[0], "utf8").split("\n").with(index, junk).join("\n"),
    );
    expect((await run(["three"], "-c")).stderr).toContain(`:${index + 1}: 1 damaged line`);
    expect(api.said()).toEqual(said);
  });

  test("is found just as well in a long log", () => {
    const [header, ...lines] = String(FIXTURE).trimEnd().split("\n");
    const wrong = { type: "message", id: "x", parentId: null, timestamp: "", message: {} };
    const text = [header, ...lines, JSON.stringify(wrong)].join("\n");
    const [short, long] = [text, text + " ".repeat(2 ** 20)].map((log) => {
      const warnings = [];
      return { ...parseLog(Buffer.from(log), "a", (said) => warnings.push(said)), warnings };
    });
    expect(long).toEqual(short);
    expect(long.entries).toHaveLength(lines.length);
    expect(long.warnings).toEqual([expect.stringContaining("1 damaged line")]);
  });

  test("to the line that left a branch does not bring that branch back", async () => {
    const { api, run, files, ids } = await withSessions([["one", "wrong"]]);
    const log = await fileStore(dirname(files[0]), expect.unreachable).open(ids[0]);
    await moveLeaf(new StoredSession({}, "/", log, () => new Date()), log.entries[1].id);
    await log.close();
    await run(["right"], "-c");

    writeFileSync(files[0], readFileSync(files[0], "utf8").replace('{"type":"branch"', "junk"));
    await run(["more"], "-c");
    expect(api.said().join()).toMatch(/^user: one,assistant: ok,user: right,/);
  });

  test("to a lock names the file, and the way out", async () => {
    const workspace = folder({
      ".history/a.jsonl": FIXTURE,
      ".history/.locks/a": "junk ".repeat(99),
    });
    const run = await chat([], { workspace, args: ["-c"] });
    expect(run.stderr).toMatch(/\.locks\/a cannot be locked.*delete that file/);
  });

  test("of any kind still gives a valid request", async () => {
    const afterHeader = fc.integer({ min: FIXTURE.indexOf("\n") + 1, max: FIXTURE.length });
    const property = fc.property(afterHeader, afterHeader, fc.nat(300), (end, hole, width) => {
      const bytes = Buffer.from(FIXTURE).fill(0, hole, Math.min(hole + width, FIXTURE.length));
      const contents = parseLog(bytes.subarray(0, end), "a.jsonl", () => {});
      const session = new StoredSession({ llmWith: () => ({}) }, "/", contents);
      const { messages } = buildRequest({ session, system: "", tools: [] });
      expect(refusalOf({ model: "m", max_tokens: 1, messages })).toBeUndefined();
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test("a mistyped command is not sent to the model, unless it is plainly a message", async () => {
  const api = await fakeApi();
  const run = await chat([], { ...api, args: ["sesions", "cats"] });
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining('mean "sessions"?') });
  expect(api.requests).toEqual([]);

  for (const args of [["chat", "session"], ["-p", "session"], ["what"]]) {
    await chat([], { ...api, args });
    expect(api.said()).toEqual([`user: ${args.at(-1)}`]);
  }
});
