// The index as a cache: it follows the notes, and mends itself.
import * as fs from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { folder, put } from "../../../../test/support/files.ts";
import { openIndex } from "../search/index.ts";

function setUp(files) {
  const root = folder();
  const [notes, file] = [join(root, "notes"), join(root, "state/index.db")];
  put(notes, files);
  const warnings = [];
  const clock = { time: Date.UTC(2031, 0, 1) };
  function open(options = {}) {
    const now = () => new Date(clock.time);
    // Like the terminal, it drops repeats.
    const warn = (text) => warnings.includes(text) || warnings.push(text);
    const index = openIndex({ folder: notes, file, now, warn, ...options });
    onTestFinished(index.close);
    const find = async (query) => (await index.search(query, 10)).map((hit) => hit.text).sort();
    return { ...index, find };
  }
  return { root, notes, file, warnings, clock, open };
}

function run(file, sql) {
  using database = new DatabaseSync(file);
  database.exec(sql);
}

test("a folder that is not there costs no file, and is noticed once it is", async () => {
  const { root, notes, file, open } = setUp({});
  const index = open();
  expect(await index.find("tea")).toEqual([]);
  expect(fs.readdirSync(root)).toEqual([]);
  put(notes, { "a.md": "tea" });
  expect(await index.find("tea")).toEqual(["tea"]);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
});

test("dot-folders, skipped names, other files and links are left out, hint or no hint", async () => {
  const { root, notes, open } = setUp({
    ".trash/a.md": "tea trash",
    "People/a.md": "tea private",
    "a.txt": "tea text",
    "deep/people/a.md": "tea deep",
    "../outside/a.md": "tea outside",
  });
  fs.symlinkSync(join(root, "outside"), join(notes, "link"));
  fs.symlinkSync(join(notes, "People/a.md"), join(notes, "link.md"));
  const index = open({ skip: ["people"] });
  for (const path of [".trash/a.md", "People/a.md", "link/a.md", "link.md", "../outside/a.md"]) {
    index.changed(path);
    expect(await index.find("tea")).toEqual(["tea deep"]);
  }
});

test("edits, new files, moves and deletions are seen, with the clock standing still", async () => {
  const { notes, open } = setUp({ "a/one.md": "tea one", "b.md": "tea two" });
  const index = open();
  const shows = (...texts) => expect.poll(() => index.find("tea")).toEqual(texts);
  await shows("tea one", "tea two");
  put(notes, { "a/one.md": "tea 111", "c/d/new.md": "tea new" });
  fs.rmSync(join(notes, "b.md"));
  await shows("tea 111", "tea new");
  fs.renameSync(join(notes, "a"), join(notes, ".trash"));
  await shows("tea new");
  fs.rmSync(notes, { recursive: true });
  put(notes, { "c/d/new.md": "tea again" });
  await shows("tea again");
});

// A write through a hard link in another folder is one that a watcher does not hear.
test("a change that no watcher hears is seen after a hint, or a moment later", async () => {
  const { root, notes, clock, open } = setUp({ "a.md": "tea one" });
  fs.linkSync(join(notes, "a.md"), join(root, "other"));
  const index = open();
  await index.find("tea");
  put(root, { other: "tea two" });
  index.changed(join(notes, "a.md"));
  expect(await index.find("tea")).toEqual(["tea two"]);
  put(root, { other: "tea three" });
  clock.time += 1000;
  expect(await index.find("tea")).toEqual(["tea three"]);
});

test("a restart reads only the notes that have changed", async () => {
  const { notes, file, open } = setUp({ "a.md": "tea same", "b.md": "tea old", "c.md": "tea" });
  const first = open();
  await first.find("tea");
  first.close();
  run(file, "UPDATE texts SET text = 'from the cache'");
  put(notes, { "b.md": "tea edited" });
  fs.rmSync(join(notes, "c.md"));
  expect(await open().find("tea")).toEqual(["from the cache", "tea edited"]);
});

test("after edits, scores are those of a fresh index", async () => {
  const { root, notes, open } = setUp({ "a.md": "# Tea\n- green\n- tea", "b.md": "- black tea" });
  const index = open();
  for (const text of ["- tea\n- milk", "# Milk\n- none", "", "- green tea, tea"]) {
    await index.find("tea");
    put(notes, { "b.md": text });
    index.changed("b.md");
  }
  const fresh = open({ file: join(root, "fresh.db") });
  expect(await index.search("tea milk", 9)).toEqual(await fresh.search("tea milk", 9));
});

describe.each([
  ["deleted", (file) => fs.rmSync(file)],
  ["emptied", (file) => fs.truncateSync(file)],
  ["cut short", (file) => fs.truncateSync(file, 5000)],
  ["overwritten", (file) => fs.writeFileSync(file, "junk".repeat(5000))],
  ["damaged inside", (file) => fs.writeFileSync(file, fs.readFileSync(file).fill(7, 4096))],
  ["of another version", (file) => run(file, "DELETE FROM texts; PRAGMA user_version = 99")],
])("an index that is %s", (_, damage) => {
  test.each(["open", "closed"])("while %s rebuilds itself", async (state) => {
    const { notes, file, warnings, open } = setUp({ "a.md": "tea" });
    let index = open();
    await index.find("tea");
    if (state === "closed") index.close();
    damage(file);
    if (state === "closed") index = open();
    put(notes, { "b.md": "tea two" });
    index.changed("b.md");
    expect(await index.find("tea")).toEqual(["tea", "tea two"]);
    expect(warnings).toEqual([]);
    run(file, "SELECT * FROM texts");
  });
});

test("an index that cannot be stored is kept in memory", async () => {
  const { warnings, open } = setUp({ "a.md": "tea", "../state": "in the way" });
  expect(await open().find("tea")).toEqual(["tea"]);
  expect(warnings).toEqual([expect.stringMatching(/index\.db cannot be used.*in the way/)]);
});

test("two can share an index, and closing lets a search finish", async () => {
  const { open } = setUp({ "a.md": "tea" });
  const [one, other] = [open(), open()];
  const searches = [one.find("tea"), other.find("tea"), one.find("tea")];
  one.close();
  expect(await Promise.all(searches)).toEqual([["tea"], ["tea"], ["tea"]]);
});

test("a note that cannot be read is warned of, and hides no other", async () => {
  const files = { "a.md": "tea", "big.md": "tea ".repeat(99), "odd.md": "tea \0\0\0" };
  const { notes, warnings, clock, open } = setUp(files);
  const index = open({ maxBytes: 100 });
  expect(await index.find("tea")).toEqual(["tea"]);
  put(notes, { "big.md": "tea, shorter" });
  clock.time += 1000;
  expect(await index.find("tea")).toEqual(["tea", "tea, shorter"]);
  expect(warnings).toEqual([expect.stringMatching(/big\.md/), expect.stringMatching(/odd\.md/)]);
});
