// `steps carry` on small courses in real git repositories.

import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { carry } from "../steps/carry/carry.ts";
import { newStep } from "../steps/new.ts";
import {
  createRepository,
  json,
  openRepository,
  printed,
  scratchFolder,
} from "./support/repository.ts";

const TEXT = "one\ntwo\nthree\nfour\nfive\nsix\n";

function stepFiles(name) {
  return {
    [`${name}/package.json`]: json({
      name: `@brine/${name.slice(0, 2)}`,
      dependencies: { m: "1" },
    }),
    [`${name}/src/text.ts`]: TEXT,
    [`${name}/logo.bin`]: "\0logo",
    [`${name}/README.md`]: "lesson\n",
  };
}

function course(overrides = {}) {
  const steps = { ...stepFiles("00-a"), ...stepFiles("01-b"), ...stepFiles("02-c") };
  const repository = createRepository({ "package.json": "{}", ...steps, ...overrides });
  repository.commit();
  return repository;
}

const run = (repository) => printed((print) => carry(repository.root, print));

describe("changes that merge", () => {
  test("edits in several steps all travel, staged or not, and only once", () => {
    const repository = course({ "02-c/src/text.ts": `${TEXT}seven\n` });
    repository.edit("00-a/src/text.ts", "one", "ONE");
    repository.git("add", "00-a");
    repository.edit("01-b/src/text.ts", "four", "FOUR");
    expect(run(repository)).toContain("updated  02-c/src/text.ts");
    expect(run(repository)).toBe("Nothing to carry.");
    expect(repository.read("02-c/src/text.ts")).toBe("ONE\ntwo\nthree\nFOUR\nfive\nsix\nseven\n");
    expect(repository.read("00-a/src/text.ts")).toContain("four");
  });

  test("added, deleted, binary and executable files travel", () => {
    const repository = course();
    repository.write({ "00-a/lib/né w.ts": "new\n", "00-a/logo.bin": "\0other" });
    repository.remove("00-a/src");
    chmodSync(repository.path("00-a/logo.bin"), 0o755);
    run(repository);
    expect(repository.read("02-c/lib/né w.ts")).toBe("new\n");
    expect(repository.has("02-c/src")).toBe(false);
    expect(repository.read("02-c/logo.bin")).toBe("\0other");
    expect(statSync(repository.path("02-c/logo.bin")).mode & 0o100).toBe(0o100);
  });

  test("a file and a folder can take each other's place", () => {
    const repository = course();
    repository.remove("00-a/src");
    repository.remove("00-a/logo.bin");
    repository.write({ "00-a/src": "file\n", "00-a/logo.bin/inner": "inner\n" });
    run(repository);
    expect(repository.read("02-c/src")).toBe("file\n");
    expect(repository.read("02-c/logo.bin/inner")).toBe("inner\n");
    expect(run(repository)).toBe("Nothing to carry.");
  });

  test("lessons, exercises, demos and ignored files stay behind", () => {
    const repository = course();
    repository.write({ "00-a/demo.ts": "x", "00-a/demo/a.ts": "x" });
    repository.write({ "00-a/README.md": "x", "00-a/exercise/a.ts": "x", "00-a/.env": "x" });
    expect(run(repository)).toBe("Nothing to carry.");
  });

  test("package.json merges by key", () => {
    const later = { name: "@brine/02", dependencies: { b: "1", m: "1" } };
    const repository = course({ "02-c/package.json": json(later) });
    const dependencies = { m: "2", c: "1", a: "1" };
    repository.write({
      "00-a/package.json": json({ name: "other", type: "module", dependencies }),
    });
    expect(run(repository)).toContain("pnpm install");
    expect(repository.read("02-c/package.json")).toBe(
      json({ name: "@brine/02", type: "module", dependencies: { a: "1", b: "1", c: "1", m: "2" } }),
    );
  });
});

describe("carrying again before a commit", () => {
  test("a further edit travels, even after an unrelated commit in a worktree", () => {
    const folder = join(scratchFolder(), "tree");
    course().git("worktree", "add", folder);
    const repository = openRepository(folder);
    repository.edit("00-a/src/text.ts", "one", "first");
    repository.write({ "00-a/src/new.ts": "first\n", "notes.md": "notes\n" });
    run(repository);
    repository.commit("notes.md");
    repository.edit("00-a/src/text.ts", "first", "second");
    repository.edit("00-a/src/new.ts", "first", "second");
    run(repository);
    expect(repository.read("02-c/src/text.ts")).toBe(TEXT.replace("one", "second"));
    expect(repository.read("02-c/src/new.ts")).toBe("second\n");
  });

  test("undoing an edit, an addition and a deletion travels", () => {
    const repository = course();
    repository.edit("00-a/src/text.ts", "one", "ONE");
    repository.write({ "00-a/src/new.ts": "new\n" });
    repository.remove("00-a/logo.bin");
    run(repository);
    repository.git("checkout", "00-a");
    repository.remove("00-a/src/new.ts");
    run(repository);
    expect(repository.git("status", "--short")).toBe("");
  });

  test("later steps that were restored receive the change again", () => {
    const repository = course();
    repository.edit("00-a/src/text.ts", "one", "ONE");
    run(repository);
    repository.git("checkout", "01-b", "02-c");
    run(repository);
    expect(repository.read("02-c/src/text.ts")).toContain("ONE");
  });

  test("a commit becomes the new base", () => {
    const repository = course();
    repository.edit("00-a/src/text.ts", "one", "first");
    run(repository);
    for (const step of ["00-a", "01-b", "02-c"]) {
      repository.edit(`${step}/src/text.ts`, "first", "second");
    }
    repository.commit();
    repository.edit("00-a/src/text.ts", "second", "third");
    run(repository);
    expect(repository.read("02-c/src/text.ts")).toBe(TEXT.replace("one", "third"));
  });
});

describe("conflicts", () => {
  test("it stops, refuses while markers remain, then resumes", () => {
    const later = TEXT.replace("one", "later");
    const repository = course({ "01-b/src/text.ts": later, "02-c/src/text.ts": later });
    repository.edit("00-a/src/text.ts", "one", "early");
    expect(() => run(repository)).toThrow("01-b/src/text.ts");
    const marked = repository.read("01-b/src/text.ts");
    expect(marked).toMatch(/<<<<<<< 01-b\nlater\n.*early\n>>>>>>> 00-a/s);
    expect(() => run(repository)).toThrow("01-b/src/text.ts");
    expect(repository.read("01-b/src/text.ts")).toBe(marked);
    expect(repository.read("02-c/src/text.ts")).toBe(later);

    repository.write({ "01-b/src/text.ts": TEXT.replace("one", "both") });
    run(repository);
    expect(repository.read("02-c/src/text.ts")).toBe(TEXT.replace("one", "both"));
  });

  test("deleting a file that a later step changed can be settled by keeping it", () => {
    const repository = course({ "01-b/src/text.ts": "later\n" });
    repository.remove("00-a/src/text.ts");
    expect(() => run(repository)).toThrow("01-b/src/text.ts");
    expect(repository.read("01-b/src/text.ts")).toContain("later\n");
    repository.git("checkout", "01-b");
    expect(run(repository)).toBe("Nothing to carry.");
  });

  test("editing a file that a later step removed can be settled by removing it", () => {
    const repository = course({ "00-a/src/old.ts": "old\n" });
    repository.write({ "00-a/src/old.ts": "fixed\n" });
    expect(() => run(repository)).toThrow("01-b/src/old.ts");
    repository.remove("01-b/src/old.ts");
    expect(run(repository)).toBe("Nothing to carry.");
  });

  test("adding a file that a later step has keeps both texts", () => {
    const repository = course({ "01-b/src/new.ts": "later\n" });
    repository.write({ "00-a/src/new.ts": "early\n" });
    expect(() => run(repository)).toThrow("01-b/src/new.ts");
    expect(repository.read("01-b/src/new.ts")).toMatch(/later.*early/s);
  });

  test("a binary file is left alone, with a note beside it", () => {
    const repository = course({ "01-b/logo.bin": "\0later", "02-c/logo.bin": "\0later" });
    repository.write({ "00-a/logo.bin": "\0early" });
    expect(() => run(repository)).toThrow("01-b/logo.bin.conflict");
    expect(repository.read("01-b/logo.bin")).toBe("\0later");
    repository.write({ "01-b/logo.bin": "\0both" });
    repository.remove("01-b/logo.bin.conflict");
    run(repository);
    expect(repository.read("02-c/logo.bin")).toBe("\0both");
  });

  test("package.json gets markers around the disputed key", () => {
    const later = { name: "@brine/01", dependencies: { m: "3" } };
    const repository = course({ "01-b/package.json": json(later) });
    repository.edit("00-a/package.json", '"1"', '"2"');
    expect(() => run(repository)).toThrow("01-b/package.json");
    expect(repository.read("01-b/package.json")).toMatch(/<<<<<<< 01-b\n {4}"m": "3"\n/);
  });
});

describe("steps that are not committed", () => {
  test("a step made by `new` receives later edits and keeps its own", () => {
    const repository = createRepository({ "package.json": "{}", ...stepFiles("00-a") });
    printed((print) => newStep(repository.root, "01-b", print));
    repository.edit("01-b/src/text.ts", "six", "SIX");
    repository.remove("01-b/logo.bin");
    printed((print) => newStep(repository.root, "02-c", print));
    repository.edit("00-a/src/text.ts", "one", "ONE");
    run(repository);
    expect(repository.read("02-c/src/text.ts")).toBe("ONE\ntwo\nthree\nfour\nfive\nSIX\n");
    expect(repository.has("01-b/logo.bin")).toBe(false);
  });

  test("a step copied by hand is taken as it stands, and its next edit travels", () => {
    const repository = createRepository({ ...stepFiles("00-a"), ...stepFiles("01-b") });
    repository.edit("01-b/src/text.ts", "six", "SIX");
    expect(run(repository)).toContain("00-a is not committed");
    repository.edit("00-a/src/text.ts", "one", "ONE");
    run(repository);
    expect(repository.read("01-b/src/text.ts")).toBe("ONE\ntwo\nthree\nfour\nfive\nSIX\n");
  });
});
