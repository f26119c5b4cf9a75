// Several Brine processes that change the same files at once.

import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat } from "./support/brine.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { spawnBrine } from "./support/process.ts";

/** Returns a function that resolves once `count` callers are waiting. */
function barrier(count) {
  const { promise, resolve } = Promise.withResolvers();
  return () => {
    if (--count === 0) resolve();
    return promise;
  };
}

test("of three processes, one creates a new file, and all keep their edits of another", async () => {
  const names = ["a", "b", "c"];
  const slotsOf = (name) => Array.from({ length: 25 }, (_, at) => `${name}${at}`);
  const cwd = folder({
    old: names
      .flatMap(slotsOf)
      .map((slot) => `<${slot}>\n`)
      .join(""),
  });
  const { workspace } = await chat([]);
  const edit = (slot) =>
    call("edit", { path: "old", old_text: `<${slot}>`, new_text: `[${slot}]` });
  const [beforeWrite, beforeEdits] = [barrier(3), barrier(3)];

  async function run(name) {
    const api = await fakeApi(
      () => beforeWrite().then(() => [call("write", { path: "new", content: name })]),
      () => beforeEdits().then(() => slotsOf(name).map(edit)),
    );
    const { child, exit } = spawnBrine({
      workspace,
      args: ["--cwd", cwd, "-p", "go"],
      env: api.env,
    });
    child.stdin.end();
    await exit;
    const [write, ...edits] = api.results();
    expect(edits.filter(({ failed }) => !failed)).toHaveLength(25);
    return write.failed ? [] : name;
  }

  const winners = (await Promise.all(names.map(run))).flat();
  expect(winners).toEqual([fs.readFileSync(join(cwd, "new"), "utf8")]);
  expect(fs.readFileSync(join(cwd, "old"), "utf8").match(/\[/g)).toHaveLength(75);
});
