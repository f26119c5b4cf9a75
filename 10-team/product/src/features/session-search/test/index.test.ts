// The index: how it follows the sessions, and what it survives.
// Needs: backup
import { execFileSync } from "node:child_process";
import { appendFileSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TERMINAL } from "../../../../../src/core/sender.ts";
import { standInApp } from "../../../../test/support/app.ts";
import { chat } from "../../../../test/support/brine.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { fileStore } from "../../../base/sessions/file-store.ts";
import feature from "../index.ts";
import {
  bytesOfIndex,
  entriesOf,
  indexIn,
  linesOf,
  logOf,
  reply,
  said,
  searcher,
  sessionsIn,
  workspaceWith,
} from "./helpers.ts";

const fileOf = (workspace, id) => join(workspace, ".history", `${id}.jsonl`);

test("only what has been added is read, even half a line at a time, or after a restart", async () => {
  const items = [said("Which fruit?"), reply("Quince")];
  const workspace = workspaceWith({ a: items.slice(0, 1), b: [said("Plum")] });
  const { search, reads } = await searcher(workspace);
  await search("plum");
  const line = linesOf(entriesOf("a", items).slice(1));
  appendFileSync(fileOf(workspace, "a"), line.slice(0, 30));
  expect(await search("quince")).toContain("Nothing");
  reads.length = 0;
  appendFileSync(fileOf(workspace, "a"), line.slice(30));
  put(workspace, { ".history/c.jsonl": logOf("c", [said("Quince jelly")]) });
  expect(sessionsIn(await search("quince fruit"))).toEqual(["a", "c"]);
  expect(reads).toEqual(["rest of a", "c"]);

  const next = await searcher(workspace);
  expect([sessionsIn(await next.search("plum")), next.reads]).toEqual([["b"], []]);
});

test("a branch that was left is marked, until the session goes back to it", async () => {
  const items = [said("Name the cat"), reply("Tibbles")];
  const workspace = workspaceWith({ a: items });
  const { search } = await searcher(workspace);
  async function after(...more) {
    const entries = entriesOf("a", [...items, ...more]).slice(items.length);
    items.push(...more);
    appendFileSync(fileOf(workspace, "a"), linesOf(entries));
    return await search("tibbles");
  }
  expect(await after()).not.toContain("abandoned");
  const left = await after({ type: "branch", parentId: "a0", fromId: "a1" }, reply("Felix"));
  expect(left).toMatch(/branch="abandoned">\n.*Name the cat\n.*Tibbles\n<\/past-chat>$/);
  expect(await after({ type: "branch", parentId: "a1" })).not.toMatch(/abandoned|Felix/);
});

test("what is deleted or edited out leaves the results and the file", async () => {
  const workspace = workspaceWith({
    kept: [said("Jam"), said("Marmalade jam")],
    removed: [said("Quince jam"), reply("Zanzibar")],
    deleted: [said("Damson jam")],
    unnoticed: [said("Medlar jam")],
  });
  const { search, follower } = await searcher(workspace);
  await search("jam");
  expect(bytesOfIndex(workspace)).toMatch(/Zanzibar/);

  // By a process that has never searched.
  const sessionStore = fileStore(join(workspace, ".history"), () => {});
  feature.start(standInApp({ workspace, sessionStore }));
  await sessionStore.remove("removed");
  expect(bytesOfIndex(workspace)).not.toMatch(/uinc|anzibar/i);

  rmSync(fileOf(workspace, "deleted"));
  writeFileSync(fileOf(workspace, "kept"), logOf("kept", [said("Jam"), said("Toast")]));
  expect(sessionsIn(await search("toast"))).toEqual(["kept"]);
  expect(bytesOfIndex(workspace)).not.toMatch(/amson|armalad/i);

  rmSync(fileOf(workspace, "unnoticed"));
  await follower.changes(false);
  expect(sessionsIn(await search("jam"))).toEqual(["kept"]);
});

test("an index that is deleted or damaged is built again, privately, and is not backed up", async () => {
  const workspace = workspaceWith({
    a: [said("Plum")],
    newer: logOf("newer", [said("Plum")], { version: 2 }),
    junk: "\0\0 Plum",
  });
  const file = indexIn(workspace);
  const { search } = await searcher(workspace);
  for (const harm of [
    () => {},
    () => rmSync(join(file, ".."), { recursive: true }),
    () => writeFileSync(file, "Not a database, but long enough to be taken for one."),
    () => writeFileSync(file, readFileSync(file).fill(7, 8192)),
    () => writeFileSync(file, readFileSync(file).fill(9, 63, 64)),
  ]) {
    harm();
    expect(sessionsIn(await search("plum"))).toEqual(["a"]);
    expect(statSync(file).mode & 0o777).toBe(0o600);
  }
  const into = folder();
  put(workspace, { "config.user.yaml": "{}" });
  await chat([], { workspace, args: ["backup", into] });
  const saved = String(execFileSync("tar", ["tf", globSync(join(into, "*.gz"))[0]]));
  expect([saved.includes("a.jsonl"), saved.includes("index.db")]).toEqual([true, false]);
});

test("a build that is stopped loses nothing, and several processes share one", async () => {
  const long = [said("Words and more words. ".repeat(40_000))];
  const workspace = workspaceWith({ long, plum: [said("Plum")] });
  const [one, two] = [await searcher(workspace), await searcher(workspace)];
  const stopped = one.search("plum", TERMINAL, { signal: AbortSignal.abort() });
  await expect(stopped).rejects.toThrow("stopped");
  one.reads.length = 0;
  const results = await Promise.all([one, two, one].map(({ search }) => search("plum")));
  expect(results.map(sessionsIn)).toEqual([["plum"], ["plum"], ["plum"]]);
  expect([...one.reads, ...two.reads].filter((id) => id === "plum")).toEqual(["plum"]);
});
