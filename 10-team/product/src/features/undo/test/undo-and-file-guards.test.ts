// Undo, with the file tools' checks of names and of what the model has read.
import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { edit, project, write } from "./undo-helpers.ts";

test("once a write is undone, the model still knows the file that it had read", async () => {
  const run = await project({ a: "old" });
  await run.turn(call("read", { path: "a" }), write("a", "new"));
  await run.type("/undo");
  expect(run.read("a")).toBe("old");
  await run.turn(write("a", "newer"));
  expect(run.read("a")).toBe("newer");
});

test("a change that was made under a look-alike name is undone in the real file", async () => {
  const run = await project({ "Ann’s.txt": "salt" });
  await run.turn(edit("Ann's.txt", "salt", "dill"));
  expect(run.read("Ann’s.txt")).toBe("dill");
  await run.type("/undo");
  expect(run.read("Ann’s.txt")).toBe("salt");
});
