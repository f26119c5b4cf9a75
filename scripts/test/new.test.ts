// `steps new` on a course of one step.

import { chmodSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { newStep } from "../steps/new.ts";
import { createRepository, json, printed } from "./support/repository.ts";

function course() {
  const repository = createRepository({
    "package.json": json({ scripts: { start: "pnpm --filter 00 chat" } }),
    "00-chat/package.json": json({ name: "@brine/00", type: "module" }),
    "00-chat/bin/brine.js": "run\n",
    "00-chat/src/deleted.ts": "gone\n",
    "00-chat/README.md": "lesson\n",
    "00-chat/exercise/solution.patch": "patch\n",
    "00-chat/.env": "KEY=1\n",
  });
  chmodSync(repository.path("00-chat/bin/brine.js"), 0o755);
  repository.commit();
  return repository;
}

test("copies what is inherited, renames the package and moves `start`", () => {
  const repository = course();
  repository.write({ "00-chat/src/untracked.ts": "new\n" });
  repository.remove("00-chat/src/deleted.ts");
  expect(printed((print) => newStep(repository.root, "01-tools", print))).toContain("pnpm install");

  expect(repository.git("ls-files", "--others", "01-tools").trim().split("\n")).toEqual([
    "01-tools/bin/brine.js",
    "01-tools/package.json",
    "01-tools/src/untracked.ts",
  ]);
  expect(statSync(repository.path("01-tools/bin/brine.js")).mode & 0o100).toBe(0o100);
  expect(repository.read("01-tools/package.json")).toBe(
    json({ name: "@brine/01", type: "module" }),
  );
  expect(repository.read("package.json")).toContain("--filter 01 chat");
});

test("refuses a wrong number or name and changes nothing", () => {
  const repository = course();
  for (const name of ["02-skills", "00-chat", "1-tools", "01", "01-Tools", "01-a/b", "tools"]) {
    expect(() => printed((print) => newStep(repository.root, name, print))).toThrow("number 01");
  }
  expect(repository.git("status", "--short")).toBe("");
});
