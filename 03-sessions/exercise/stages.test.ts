import { appendFileSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { textOf, userMessage } from "../src/core/messages.ts";
import { pairCalls } from "../src/core/pairing.ts";
import { readSessionFile } from "../src/session-file.ts";
import { sessionStore } from "../src/sessions.ts";
import { startAgent } from "../test/support/agent.ts";
import { call, text } from "../test/support/fake-api.ts";
import { folder } from "../test/support/files.ts";

const HEADER = { type: "session", format: "brine", version: 1, id: "s", agent: "pickle", cwd: "/" };
const HALF_A_LINE = '{"type":"message","mess';

const data = (words) => ({ type: "message", message: userMessage(words) });
const entry = (words) => ({ ...data(words), id: words, parentId: null, timestamp: "2031-01-15" });
const read = (file) => readFileSync(file, "utf8");

/** A new session. `resume` opens it again, as a later run of the program would. */
function newSession() {
  const workspace = folder();
  const session = sessionStore(workspace, "/").choose({});
  const resume = () => sessionStore(workspace, "/").choose({ continue: true });
  return { session, file: join(workspace, ".history", `${session.id}.jsonl`), resume };
}

/** A file of these lines. Each is text, or a value to write as JSON. */
function fileWith(...lines) {
  const texts = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line)));
  return join(folder({ "s.jsonl": `${texts.join("\n")}\n` }), "s.jsonl");
}

function catchWarnings() {
  const print = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => print.mockRestore());
  return () => print.mock.calls.join("\n").match(/s\.jsonl:\d+/g) ?? [];
}

describe("Append", () => {
  test("the file has the header, then each entry on a line of its own", async () => {
    const { session, file } = newSession();
    const added = [await session.add(data("One\nline")), await session.add(data("Two"))];
    const lines = read(file).split("\n");
    expect(lines.pop(), "what follows the last newline").toBe("");
    const [header, ...entries] = lines.map((line) => JSON.parse(line));
    expect(header, "the first line").toMatchObject({ ...HEADER, id: session.id });
    expect(entries, "the other lines").toMatchObject([data("One\nline"), data("Two")]);
    expect(added, "what add returns").toEqual(entries);
    expect(session.branch(), "the entries in memory").toEqual(entries);
  });

  test("each entry has a time and an id of its own, and names the one before", async () => {
    const { session } = newSession();
    const [first, second] = [await session.add(data("One")), await session.add(data("Two"))];
    const stamped = { id: expect.any(String), timestamp: expect.any(String) };
    expect(first, "the first entry").toMatchObject({ ...stamped, parentId: null });
    expect(second, "the second entry").toMatchObject({ ...stamped, parentId: first.id });
    expect(second.id, "the second id").not.toBe(first.id);
  });

  test("what is in the file stays as it is, and only its owner may read it", async () => {
    const { session, file } = newSession();
    await session.add(data("One"));
    appendFileSync(file, '{"added":"by hand"}\n');
    const before = read(file);
    await session.add(data("Two"));
    expect(read(file).slice(0, before.length), "the start of the file").toBe(before);
    if (process.platform === "win32") return; // Windows has no such modes.
    expect((statSync(file).mode & 0o777).toString(8), "the file's mode").toBe("600");
  });

  test("if the write fails, add throws, and the entry is not in memory either", async () => {
    const { session, file } = newSession();
    await session.add(data("One"));
    rmSync(file);
    mkdirSync(file); // Nothing can be appended to a folder.
    await expect(session.add(data("Two"))).rejects.toThrow();
    expect(session.messages.map(textOf), "the messages in memory").toEqual(["One"]);
  });
});

describe("Read it back", () => {
  test("the header and the entries come back with all their fields", () => {
    const file = fileWith(HEADER, entry("One"), "", entry("Two"));
    expect(readSessionFile(file)).toEqual({
      header: HEADER,
      entries: [entry("One"), entry("Two")],
    });
  });

  test("a file that does not start with a header is an error that names it", () => {
    expect(() => readSessionFile(fileWith("Dear diary"))).toThrow("s.jsonl");
    expect(() => readSessionFile(fileWith(entry("One")))).toThrow("s.jsonl");
  });

  test("a resumed session goes on from its last entry", async () => {
    const { session, resume } = newSession();
    const first = await session.add(data("One"));
    const second = await resume().add(data("Two"));
    expect(second.parentId, "the new entry's parentId").toBe(first.id);
    expect(resume().branch(), "the entries").toEqual([first, second]);
  });
});

describe("A torn line", () => {
  test("a line that is not JSON, or not an entry, is skipped with a warning", () => {
    const warnings = catchWarnings();
    const noMessage = { type: "message", id: "x" };
    const file = fileWith(HEADER, entry("One"), HALF_A_LINE, "", noMessage, entry("Two"));
    expect(readSessionFile(file).entries, "the entries").toEqual([entry("One"), entry("Two")]);
    expect(warnings(), "the lines named in warnings").toEqual(["s.jsonl:3", "s.jsonl:5"]);
  });

  test("entries added after a crash in mid-line are not lost", async () => {
    catchWarnings();
    const { session, file, resume } = newSession();
    await session.add(data("One"));
    appendFileSync(file, HALF_A_LINE);
    const before = read(file);
    const resumed = resume();
    await resumed.add(data("Two"));
    await resumed.add(data("Three"));
    expect(resume().messages.map(textOf), "the messages").toEqual(["One", "Two", "Three"]);
    expect(read(file).slice(0, before.length), "the start of the file").toBe(before);
  });

  test("nor is an entry added after a write that failed in mid-line", async () => {
    catchWarnings();
    const { session, file, resume } = newSession();
    await session.add(data("One"));
    // As on a full disk: the write throws, and leaves half of its line behind.
    const before = read(file);
    rmSync(file);
    mkdirSync(file);
    await expect(session.add(data("Two"))).rejects.toThrow();
    rmSync(file, { recursive: true });
    writeFileSync(file, before + HALF_A_LINE);

    await session.add(data("Three"));
    expect(resume().messages.map(textOf), "the messages").toEqual(["One", "Three"]);
  });
});

describe("A file from a newer program", () => {
  const REFUSAL = "more than this step understands";

  test("an entry of an unknown type is not skipped: the file is refused", () => {
    const file = fileWith(HEADER, entry("One"), { type: "branch", id: "x", parentId: null });
    expect(() => readSessionFile(file)).toThrow(REFUSAL);
  });

  test("a later version is refused", () => {
    expect(() => readSessionFile(fileWith({ ...HEADER, version: 2 }))).toThrow(REFUSAL);
  });
});

describe("Repair the request", () => {
  const user = (...content) => ({ role: "user", content });
  const calling = (...ids) => ({
    role: "assistant",
    content: ids.map((id) => call("bash", {}, id)),
  });
  const result = (id, words) => ({ type: "tool_result", tool_use_id: id, content: [text(words)] });

  /** The blocks of the last message once it is paired, each in a line. */
  function lastOf(...messages) {
    const given = structuredClone(messages);
    const { content } = pairCalls([userMessage("Go."), ...given]).at(-1);
    expect(given, "the session's own messages afterwards").toEqual(messages);
    return content.map((block) => {
      if (block.type === "text") return block.text;
      const isUnknown = block.is_error && textOf(block).includes("It may have run");
      return `${block.tool_use_id}: ${isUnknown ? "may have run" : textOf(block)}`;
    });
  }

  test("results come first, in the order of their calls", () => {
    const stored = user(text("Well?"), result("b", "two"), result("a", "one"));
    expect(lastOf(calling("a", "b"), stored)).toEqual(["a: one", "b: two", "Well?"]);
  });

  test("a call with no result is said to have perhaps run", () => {
    const stored = user(result("a", "one"), text("Well?"));
    expect(lastOf(calling("a", "b"), stored)).toEqual(["a: one", "b: may have run", "Well?"]);
  });

  test("a result with no call is dropped, and no call is answered twice", () => {
    const earlier = [calling("a"), user(result("a", "one")), calling("b")];
    const stored = user(result("lost", "stray"), result("b", "two"));
    expect(lastOf(...earlier, stored)).toEqual(["b: two"]);
  });

  test("two calls that were stored with one id each get their own result", () => {
    const stored = user(result("a", "one"), result("a", "two"));
    expect(lastOf(calling("a", "a"), stored)).toEqual(["a: one", "call_1: two"]);
  });

  test("the whole program resumes after dying between a call and its result", async () => {
    const { workspace, session, use } = await startAgent();
    await use("read", { path: "notes.txt" });
    const file = join(workspace, ".history", `${session.id}.jsonl`);
    const [header, message, reply] = read(file).split("\n");
    writeFileSync(file, [header, message, reply, HALF_A_LINE].join("\n"));

    const { api, say } = await startAgent({ workspace, flags: { continue: true } });
    expect((await say("Well?")).errorMessage, "the call's error").toBeUndefined();
    expect(api.results()[0]?.text, "the result that is sent").toContain("It may have run");
    expect(read(file), "the file").not.toContain("It may have run");
  });
});
