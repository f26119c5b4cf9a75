import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat, terminal } from "./support/brine.ts";
import { addDefinition } from "./support/definitions.ts";
import { call, fakeApi, KEY } from "./support/fake-api.ts";
import { folder, put, SAVED } from "./support/files.ts";

const TEXT = "one\ntwo é\nthree\n";
const read = (more = {}) => call("read", { path: "a", ...more });
const ASKS = { tools: { permissions: { write: "ask" } } };

const bash = (command) => call("bash", { command });
const write = (path, content) => call("write", { path, content });
const edit = (path, old_text, new_text) => call("edit", { path, old_text, new_text });

/** A chat in a working folder. Brine is started again for each message, and resumes the session. */
async function project(files, { config = {} } = {}) {
  const [cwd, workspace] = [folder(files), folder({ "config.user.yaml": JSON.stringify(config) })];
  const api = await fakeApi();
  async function type(lines) {
    const args = ["--cwd", cwd, "--yes", "-c"];
    const run = await chat([lines].flat(), { workspace, args, env: api.env });
    return run.stdout + run.stderr;
  }
  /** Each argument is one reply of the model's: a call, or a list of them. */
  function turn(...replies) {
    api.script(...replies.map((reply) => [reply].flat()), "Done.");
    return type("go");
  }
  return { cwd, api, type, turn, read: (path) => readFileSync(join(cwd, path), "utf8") };
}

/** What the model is told when it writes the file after these replies. */
async function writingAfter(replies, content = TEXT) {
  const { turn, api } = await project({ a: content });
  await turn(...replies, write("a", "new"));
  return api.results().at(-1).text;
}

test("a file that was never read is not overwritten, until it has been read", async () => {
  const old = "line\n".repeat(1500).replaceAll("line", "some text");
  const run = await project({ a: old });
  await run.turn(write("a", "new"));
  expect(run.api.results().at(-1).text).toContain("a exists, and you have not read it");
  expect(run.read("a")).toBe(old);

  await run.turn(read());
  await run.turn(write("./a", "new"));
  expect(run.read("a")).toBe("new");
});

test.each([
  ["all of its parts", () => [read({ offset: 2 }), read({ limit: 2 })], "Wrote"],
  ["its start", () => [read({ limit: 2 })], "lines that you have not read"],
  ["its end", () => [read({ offset: 2 })], "lines that you have not read"],
  ["it, and edited it", () => [read(), edit("a", "two", "2")], "Wrote"],
  ["it, and written it", () => [read(), write("a", "own"), edit("a", "own", "mine")], "Wrote"],
  ["nothing, and edited it", () => [edit("a", "two", "2")], "you have not read it"],
  ["it, and changed it by a command", () => [read(), bash("echo 4 >> a")], "not as you last saw"],
  ["it with cat", () => [bash("cat a")], "Wrote"],
  ["a line of it with head", () => [bash("head -1 a")], "you have not read it"],
])("when the model has read %s", async (_, replies, told) => {
  expect(await writingAfter(replies())).toContain(told);
});

test.each(SAVED)("a file saved %s can be read and written", async (_, save) => {
  expect(await writingAfter([read()], save(TEXT))).toContain("Wrote");
});

test("an empty file needs no reading, a masked one only the usual, and a binary one is kept", async () => {
  expect(await writingAfter([], "")).toContain("Wrote");
  expect(await writingAfter([read()], `key: ${KEY}\n`)).toContain("Wrote");
  expect(await writingAfter([read()], "x".repeat(60_000))).toContain("a line too long to read");
  expect(await writingAfter([read()], Buffer.from([1, 2, 0, 0, 3]))).toContain("is binary");
});

test("a read in the same reply has not been seen yet, but a write there has", async () => {
  const { turn, api } = await project({ a: TEXT });
  await turn([read(), write("a", "new"), write("b", "1"), write("b", "2")]);
  expect(api.results().map(({ failed }) => failed)).toEqual([false, true, false, false]);
});

test("an attached file has been seen, until the user changes it", async () => {
  const { type, turn, api, cwd, read } = await project({ a: TEXT, b: TEXT });
  await type("Look at @a and @b");
  put(cwd, { b: "mine" });
  await turn(write("a", "new"), write("b", "new"));
  expect(["a", "b"].map(read)).toEqual(["new", "mine"]);
  expect(api.results().at(-1).text).toContain("b is not as you last saw it");
});

test("a summary takes the text away", async () => {
  const config = { compaction: { keep_recent_tokens: 1 } };
  const { type, turn, api } = await project({ a: TEXT.repeat(300) }, { config });
  await turn(read());
  expect(await type(["Next", "/compact"])).toContain("Compacted");
  await turn(write("a", "new"));
  expect(api.results().at(-1).text).toContain("you have not read it");
});

test("nobody is asked about a write that would be refused, and a yes does not cover a later change", async () => {
  const api = await fakeApi([write("a", "early")], [read()], [write("a", "new")]);
  const [cwd, workspace] = [
    folder({ a: TEXT }),
    folder({ "config.user.yaml": JSON.stringify(ASKS) }),
  ];
  const run = await terminal({ workspace, args: ["--cwd", cwd], env: api.env });
  await run.say("go", /^(?!you>).*>$|\?/);
  await expect.poll(run.screen).toContain("content: new");
  put(cwd, { a: "mine" });
  await run.say("1");

  expect(await run.screen()).not.toContain("content: early");
  expect(api.results().at(-1).text).toContain("not as you last saw it");
  expect(readFileSync(join(cwd, "a"), "utf8")).toBe("mine");
});

test("an edit keeps a change that another program makes while it is being saved", async () => {
  const { turn, cwd, read } = await project({ a: TEXT });
  const changes = [`${TEXT}mine\n`];
  async function beforeSave() {
    if (changes.length > 0) put(cwd, { a: changes.pop() });
  }
  addDefinition({ start: () => ({ beforeSave }) });
  await turn(edit("a", "one", "1"));
  expect(read("a")).toBe("1\ntwo é\nthree\nmine\n");
});
