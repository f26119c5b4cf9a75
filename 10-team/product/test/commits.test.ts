import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { sharedCommits } from "../src/base/store/commits.ts";

function setUp() {
  const database = new DatabaseSync(":memory:");
  database.exec("CREATE TABLE jars (name TEXT UNIQUE)");
  const commits = sharedCommits(database);
  return {
    ...commits,
    database,
    add: (name) => commits.write(() => database.prepare("INSERT INTO jars VALUES (?)").run(name)),
    names: () =>
      database
        .prepare("SELECT name FROM jars")
        .all()
        .map(({ name }) => name),
  };
}

test("writes that come together are committed before any is acknowledged or can be read", async () => {
  const { database, add, names } = setUp();
  const first = add("dill").then(() => [database.isTransaction, names()]);
  void add("beet");
  expect(names()).toEqual([]);
  expect(await first).toEqual([false, expect.arrayContaining(["dill", "beet"])]);
});

test("a write that fails leaves nothing behind, and does not fail the others", async () => {
  const { database, write, add, names } = setUp();
  const bad = () =>
    database.exec("INSERT INTO jars VALUES ('half'); INSERT INTO nowhere VALUES (1)");
  const outcomes = await Promise.allSettled([add("dill"), write(bad), add("beet")]);
  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(names().sort()).toEqual(["beet", "dill"]);
});

test("after a light write, even one that fails, commits wait for the disk again", () => {
  const { database, writeUnsynced } = setUp();
  expect(() => writeUnsynced(() => database.exec("nonsense"))).toThrow();
  expect(database.prepare("PRAGMA synchronous").get()).toEqual({ synchronous: 2 });
});
