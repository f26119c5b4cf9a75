import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call } from "../test/support/fake-api.ts";
import { folder } from "../test/support/files.ts";
import { useTool, useTools } from "../test/support/tools.ts";

const append = (path, text) => call("append", { path, text });

test("append creates a file, and adds to its end", async () => {
  const run = await useTools([append("log.txt", "one\n"), append("log.txt", "two\n")]);
  expect(run.failed, run.text).toBe(false);
  expect(readFileSync(join(run.cwd, "log.txt"), "utf8")).toBe("one\ntwo\n");
});

test("append stays inside the working folder", async () => {
  const root = folder({ "work/a": "" });
  const run = await useTool(append("../escaped.txt", "oops"), { cwd: join(root, "work") });
  expect(run.text).toContain("outside the working folder");
  expect(readdirSync(root)).toEqual(["work"]);
});
