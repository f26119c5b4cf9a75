import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { chat } from "../test/support/brine.ts";
import { call, fakeApi } from "../test/support/fake-api.ts";
import { sessionFiles } from "../test/support/sessions.ts";

test("--undo goes back to before the last message, and removes nothing", async () => {
  const api = await fakeApi("First.", [call("read", { path: "notes.txt" })], "Second.");
  const { workspace } = await chat(["one", "a mistake"], api);
  const [file] = sessionFiles(workspace);
  const before = readFileSync(file, "utf8");

  const run = await chat(["two"], { ...api, workspace, args: ["-c", "--undo"] });
  expect(run.stderr).toBe("");
  expect(api.said()).toEqual(["user: one", "assistant: First.", "user: two"]);
  expect(readFileSync(file, "utf8").slice(0, before.length)).toBe(before);
});

test("--undo does no harm in a new session", async () => {
  expect((await chat(["hi"], { args: ["--undo"] })).code).toBe(0);
});
