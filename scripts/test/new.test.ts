// `steps new`, after a step that holds the product.

import { chmodSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { carry } from "../steps/carry/carry.ts";
import { newStep } from "../steps/new.ts";
import { createRepository, json, printed } from "./support/repository.ts";

function course() {
  const repository = createRepository({
    "package.json": json({ scripts: { start: "pnpm --filter 01 chat" } }),
    "00-chat/package.json": json({
      name: "@brine/00",
      scripts: { chat: "node src/main.ts" },
      dependencies: { yaml: "1" },
    }),
    "01-team/package.json": json({
      name: "@brine/01",
      bin: { brine: "bin/brine.js" },
      scripts: { chat: "node bin/brine.js", lesson: "node src/main.ts" },
      dependencies: { pg: "1", yaml: "1", zod: "1" },
    }),
    "01-team/bin/brine.js": "",
    "01-team/Dockerfile": "",
    "01-team/product/src/main.ts": 'import "pg";\n',
    "01-team/src/main.ts": 'import "zod/mini";\n',
    "01-team/src/deleted.ts": "",
    "01-team/README.md": "lesson\n",
    "01-team/exercise/exercise.ts": "last step's\n",
    "01-team/demo.ts": "last step's\n",
    "01-team/.env": "KEY=1\n",
  });
  chmodSync(repository.path("01-team/src/main.ts"), 0o755);
  repository.commit();
  return repository;
}

const start = ({ root }, name) => printed((print) => newStep(root, name, print));

test("copies the small program with what it needs, and leaves the product and the root alone", () => {
  const repository = course();
  repository.write({ "01-team/src/untracked.ts": "" });
  repository.remove("01-team/src/deleted.ts");
  expect(start(repository, "02-next")).toContain("pnpm install");

  expect(repository.git("ls-files", "--others", "02-next").trim().split("\n")).toEqual([
    "02-next/exercise/exercise.ts",
    "02-next/exercise/stages.test.ts",
    "02-next/package.json",
    "02-next/src/main.ts",
    "02-next/src/untracked.ts",
  ]);
  expect(repository.read("02-next/exercise/exercise.ts")).toContain("exercise: Exercise");
  expect(statSync(repository.path("02-next/src/main.ts")).mode & 0o100).toBe(0o100);
  expect(JSON.parse(repository.read("02-next/package.json"))).toEqual({
    name: "@brine/02",
    scripts: { chat: "node src/main.ts" },
    dependencies: { yaml: "1", zod: "1" },
  });
  expect(repository.git("diff", "--name-only")).toBe("01-team/src/deleted.ts\n");
});

test("carry then brings the new step nothing of the product's", () => {
  const repository = course();
  start(repository, "02-next");
  repository.commit();
  repository.write({ "01-team/product/src/main.ts": "", "01-team/bin/brine.js": "changed" });
  repository.edit("01-team/package.json", '"pg": "1"', '"pg": "2", "tar": "1"');
  repository.edit("01-team/package.json", '"brine":', '"salt":');
  expect(printed((print) => carry(repository.root, print))).toBe("Nothing to carry.");

  repository.edit("00-chat/package.json", '"yaml": "1"', '"chalk": "1", "yaml": "2"');
  printed((print) => carry(repository.root, print));
  expect(JSON.parse(repository.read("02-next/package.json"))).toEqual({
    name: "@brine/02",
    scripts: { chat: "node src/main.ts" },
    dependencies: { chalk: "1", yaml: "2", zod: "1" },
  });
});

test("refuses a wrong number or name and changes nothing", () => {
  const repository = course();
  for (const name of ["03-skills", "00-chat", "2-tools", "02", "02-Tools", "02-a/b", "tools"]) {
    expect(() => start(repository, name)).toThrow("number 02");
  }
  expect(repository.git("status", "--short")).toBe("");
});
