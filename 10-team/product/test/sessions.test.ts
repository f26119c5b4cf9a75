import fs, { appendFileSync, existsSync, statSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { textOf, userMessage } from "../../src/core/messages.ts";
import { fileStore } from "../src/base/sessions/file-store.ts";
import { parseLog } from "../src/base/sessions/parse.ts";
import {
  childrenIn,
  copyOfBranch,
  labelsIn,
  moveLeaf,
  nameIn,
  setLabel,
  setName,
} from "../src/core/session-tree.ts";
import { StoredSession } from "../src/core/stored-session.ts";
import { chat, eventually, KEYS, terminal } from "./support/brine.ts";
import { call, fakeApi, text, thinking } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { linesIn, sessionFiles } from "./support/sessions.ts";
import { FIXTURE, withSessions } from "./support/shared/sessions.ts";
import { useTool } from "./support/tools.ts";

describe("a session file", () => {
  test("is private, and holds a header and a chain of entries", async () => {
    const { files, ids } = await withSessions([["hi"]]);
    const [header, question, answer] = linesIn(files[0]);

    expect(statSync(files[0]).mode & 0o777).toBe(0o600);
    expect(header).toMatchObject({ type: "session", version: 1, id: ids[0], agent: "pickle" });
    expect(question).toMatchObject({ type: "message", parentId: null, message: userMessage("hi") });
    expect(answer).toMatchObject({ parentId: question.id, timestamp: expect.stringMatching(/Z$/) });
  });

  test("is not made for an empty chat, nor with --no-session", async () => {
    const { run, workspace } = await withSessions();
    await run([]);
    expect((await run(["hi"], "--no-session")).stdout).toContain("ok");
    expect(sessionFiles(workspace)).toEqual([]);
  });

  test("is out of the tools' reach, wherever the config puts it", async () => {
    const workspace = folder({ "config.user.yaml": "history_path: files/chats", "files/a": "" });
    const run = await useTool(call("write", { path: "chats/a.jsonl", content: "" }), {
      workspace,
      cwd: join(workspace, "files"),
    });
    expect(run.text).toContain("is private");
    expect(existsSync(join(workspace, "files/chats"))).toBe(true);
  });

  test("loses only the line that a full disk cut short", async () => {
    const { files, ids } = await withSessions([["one"]]);
    const warnings = [];
    const store = fileStore(dirname(files[0]), (text) => warnings.push(text));
    const session = new StoredSession({}, "/", await store.open(ids[0]), () => new Date());
    const { appendFileSync: append } = fs;
    const full = vi.spyOn(fs, "appendFileSync").mockImplementationOnce((file, line) => {
      append(file, line.slice(0, 20));
      throw Object.assign(new Error("no space left"), { code: "ENOSPC" });
    });
    syncBuiltinESMExports();
    onTestFinished(() => {
      full.mockRestore();
      syncBuiltinESMExports();
    });

    await expect(session.append(userMessage("lost"))).rejects.toThrow("no space left");
    await session.append(userMessage("kept"));
    await session.log.close();

    const { entries } = await store.read(ids[0]);
    expect(entries.map(({ message }) => textOf(message))).toEqual(["one", "ok", "kept"]);
    expect(entries).toEqual(session.log.entries);
    expect(warnings).toEqual([expect.stringContaining("1 damaged line")]);
  });

  test("in format 1 opens whole", async () => {
    const api = await fakeApi();
    const workspace = folder({ ".history/old.jsonl": FIXTURE });
    const { entries } = parseLog(FIXTURE, "old.jsonl", expect.unreachable);
    expect([entries.length, nameIn(entries), ...labelsIn(entries).values()]).toEqual([
      11,
      "Shopping",
      "start",
    ]);

    await chat(["And now?"], { ...api, workspace, args: ["-c"] });
    expect(api.said()).toEqual([
      ...["user: What is on my list?", "assistant: Cucumbers and dill."],
      ...["user: Is this dill?", "assistant: It", "user: And now?"],
    ]);
    expect(api.results()[0].text).toBe("Buy cucumbers and dill.\n");
  });
});

describe("resuming", () => {
  test("a minute later sends the same prefix, thinking and all, and reads it from the cache", async () => {
    const api = await fakeApi(
      [thinking(), call("read", { path: "notes.txt" })],
      [thinking("Hm"), text("Dill.")],
    );
    const workspace = folder();
    await chat(["one"], { ...api, workspace, now: () => new Date(0) });
    await chat(["two"], { ...api, workspace, now: () => new Date(60_000), args: ["-c"] });

    const unmarked = JSON.stringify(api.requests, (key, value) =>
      key === "cache_control" ? undefined : value,
    );
    const [, before, after] = JSON.parse(unmarked);
    expect({ ...after, messages: after.messages.slice(0, 3) }).toEqual(before);
    expect(after.messages[3].content[0].type).toBe("thinking");
    expect(api.usage[2].cache_read_input_tokens).toBeGreaterThan(
      api.usage[1].cache_read_input_tokens,
    );
    expect(sessionFiles(workspace)).toHaveLength(1);
  });

  test("finds a session by recency, agent, id, name or path", async () => {
    const { api, run, ids, files } = await withSessions(
      [["first"], "--name", "My Plan"],
      [["second"], "-a", "otter"],
      [["third"]],
    );
    const opened = async (...args) => (await run(["again"], ...args)) && api.said()[0];

    expect(await opened("-c")).toBe("user: third");
    expect(await opened("-c", "-a", "otter")).toBe("user: second");
    expect(await opened("--session", ids[0].slice(0, 8))).toBe("user: first");
    expect(await opened("--session", "my plan")).toBe("user: first");
    expect(await opened("--session", join(".history", basename(files[1])))).toBe("user: second");
    expect(api.system()).toContain("You are an otter.");
  });

  test("-r opens the session that is picked, or none", async () => {
    const { api, workspace } = await withSessions([["about otters"]], [["about cats"]]);
    const options = { ...api, workspace, args: ["-r"], first: /navigate/ };
    const cancelled = await terminal(options);
    cancelled.press(KEYS.ctrlC);
    expect(await cancelled.exit).toBe(0);

    const tty = await terminal(options);
    tty.press("OTT");
    await eventually(tty.screen).toMatch(/^(?!.*cats).*otters.*navigate/s);
    await tty.say("");
    expect(await tty.screen()).toMatch(/has 2 messages.*you: about otters/s);
    await tty.say("more");
    expect(api.said()).toEqual(["user: about otters", "assistant: ok", "user: more"]);
  });
});

describe("damage", () => {
  test("to the last line costs that line, and what follows is kept", async () => {
    const { api, run, files } = await withSessions([["one"]]);
    appendFileSync(files[0], '{"type":"message","mess');
    expect((await run(["two"], "-c")).stderr).toContain(".jsonl:4: 1 damaged line left out");
    await run(["three"], "-c");
    expect(api.said()).toHaveLength(5);
  });
});

test("the tree keeps every branch, its leaf, its labels and its name through a restart", async () => {
  const store = fileStore(
    folder({ "a.jsonl": FIXTURE.subarray(0, FIXTURE.indexOf("\n") + 1) }),
    expect.unreachable,
  );
  const open = async () => new StoredSession({}, "/", await store.open("a"), () => new Date());
  const session = await open();
  const say = (words) => session.add({ type: "message", message: userMessage(words) });
  const [root, left] = await Promise.all([say("root"), say("left")]);
  await setLabel(session, left.id, "dead\nend");
  await setLabel(session, root.id, "start");
  await moveLeaf(session, root.id);
  await say("right");
  await setName(session, "Two ways");
  await expect(moveLeaf(session, "nowhere")).rejects.toThrow("no entry nowhere");
  expect(session.messages.map(textOf)).toEqual(["root", "right"]);
  await session.log.close();

  const { messages, log, leafId } = await open();
  await log.close();
  expect(messages.map(textOf)).toEqual(["root", "right"]);
  expect(
    childrenIn(log.entries)
      .get(root.id)
      .filter((entry) => entry.message),
  ).toHaveLength(2);
  expect([nameIn(log.entries), labelsIn(log.entries).get(left.id)]).toEqual([
    "Two ways",
    "dead end",
  ]);
  const copy = copyOfBranch(log.entries, leafId);
  expect(copy.map((entry) => entry.label ?? textOf(entry.message))).toEqual([
    "root",
    "start",
    "right",
  ]);
});

test("`sessions` lists newest first, and searches names and all that was said", async () => {
  const { run, ids, workspace } = await withSessions(
    [[`${"long ".repeat(9000)}`, 'later, "Dill"'], "--name", "Shopping"],
    [["second"], "-a", "otter"],
  );
  put(workspace, { ".history/stray.jsonl": "[]\n" });
  const found = async (query) =>
    JSON.parse((await run([], "sessions", query, "--json")).stdout).map(({ id }) => id);

  const { stdout, stderr } = await run([], "sessions");
  expect(stdout).toMatch(
    new RegExp(
      `^${ids[1].slice(0, 8)}  19\\S+ \\S+  otter  second\n.*pickle  \\[Shopping\\] long .*…\n$`,
    ),
  );
  expect(stderr).toContain("stray.jsonl is not listed");
  expect([await found('"dill"'), await found("shopp"), await found("parentId")]).toEqual([
    [ids[0]],
    [ids[0]],
    [],
  ]);
});
