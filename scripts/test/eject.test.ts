// `steps eject` on the real course, with no network.

import { execFileSync, spawnSync } from "node:child_process";
import { globSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { checkLinks, manualPages } from "../steps/check/links.ts";
import { listFiles, listSteps } from "../steps/course.ts";
import { eject } from "../steps/eject/eject.ts";
import { parseLockfile, rewriteLockfile } from "../steps/eject/lockfile.ts";
import { parseOrigin } from "../steps/eject/origin.ts";
import { checkName } from "../steps/eject/refusals.ts";
import { renamed, standingAlone } from "../steps/eject/wording.ts";
import { findProductStep } from "../steps/product.ts";
import { PROJECT_ROOT } from "./support/course.ts";
import { openRepository, printed, scratchFolder } from "./support/repository.ts";

const run = (target, name) => printed((print) => eject(PROJECT_ROOT, target, { name }, print));

/** Saves each file that "Make it yours" gives, and lists its features. */
function addManualExamples({ read, write }) {
  const page = read("docs/make-it-yours.md");
  const files = [...page.matchAll(/as\s`([\w./-]+\.ts)`:\n\n```ts\n(.*?)```/gs)];
  expect(files).toHaveLength(4);
  write(Object.fromEntries(files.map(([, path, code]) => [path, code])));
  const list = "src/features/index.ts";
  write({ [list]: read(list) + page.match(/^export \{ default .*\n/gm).join("") });
}

test("makes a renamed project that needs nothing of the course", { timeout: 120_000 }, () => {
  const { root, read, has, path, git, write } = openRepository(join(scratchFolder(), "my agent"));
  run(root, "sea-salt");

  const manifest = JSON.parse(read("package.json"));
  expect(manifest).toMatchObject({ name: "sea-salt", bin: { "sea-salt": "bin/brine.js" } });
  expect(parseOrigin(read("forked-from.yaml"))).toMatchObject({ name: "sea-salt", without: [] });
  expect(read("default_workspace/owner.md")).toContain("Sea-salt reads this file");
  expect(read("Dockerfile")).toContain('"--", "sea-salt"]');
  expect(["LICENSE", "biome.json", "docs/tools.md"].filter(has)).toHaveLength(3);
  expect(
    ["exercise", "demo.ts", "product", "test/lesson.test.ts", "docs/steps-tool.md"].filter(has),
  ).toEqual([]);
  expect(read(".ci/run")).toMatch(/^BRINE_NO_SKIP=1 npx .* run check$/m);
  expect(statSync(path(".ci/run")).mode & 0o100).toBe(0o100);

  git("init");
  expect(manualPages(root).flatMap((page) => [...checkLinks(root, page)])).toEqual([]);
  const pages = globSync(["README.md", "docs/*.md"], { cwd: root });
  expect(pages.filter((page) => /--filter \d/.test(read(page)))).toEqual([]);

  const step = findProductStep(listSteps(PROJECT_ROOT)).folder;
  const kernel = listFiles(join(step, "src/core")).map((file) => `core/${file}`);
  const source = [...kernel, ...listFiles(join(step, "product/src"))];
  expect(listFiles(path("src"))).toEqual(source.sort());
  const isChanged = (file) => read(`src/${file}`) !== readFileSync(join(step, "src", file), "utf8");
  expect(kernel.filter(isChanged)).toEqual([]);
  // The rest of the code differs only in where it finds the kernel, and in the one name.
  const namesIt = (file) => /sea-salt/i.test(read(file));
  expect(listFiles(root).filter((file) => /\.[jt]s$/.test(file) && namesIt(file))).toEqual([
    "src/lib/name.ts",
  ]);
  expect(manifest.scripts).not.toHaveProperty("lesson");
  const hasOldPath = (file) => /\bproduct\/|10-team\/[\w.]/.test(read(file));
  expect(listFiles(root).filter(hasOldPath)).toEqual([]);

  symlinkSync(join(step, "node_modules"), path("node_modules"));
  const words = ["src/main.ts", "--practice", "-w", path(".workspace"), "-p", "Dill"];
  const options = { cwd: root, env: { HOME: root }, encoding: "utf8", stdio: "pipe" };
  expect(execFileSync(process.execPath, words, options)).toContain("Dill");
  expect(execFileSync(process.execPath, ["src/main.ts", "--help"], options)).toMatch(
    /^Usage: sea-salt /,
  );
  const node = (...args) => execFileSync(process.execPath, args, { cwd: root, stdio: "pipe" });
  addManualExamples({ read, write });
  node("node_modules/typescript/bin/tsc");
  node("node_modules/vitest/vitest.mjs", "run", "config-example");
  if (has("src/features/console")) {
    node(
      "node_modules/vitest/vitest.mjs",
      "run",
      "console/test/console.test",
      "-t",
      "need no token",
    );
    write({ "src/features/console/static/views/jars.ts": "document.title = 1;" });
    // The one fault shows that this code is checked, and that the rest of it passes.
    const { stdout, status } = spawnSync(process.execPath, ["bin/typecheck-features.js"], options);
    expect([status, stdout.match(/^\S+(?=\()/gm)]).toEqual([
      1,
      [expect.stringMatching(/jars.ts$/)],
    ]);
    expect(manifest.scripts.typecheck).toContain("bin/typecheck-features.js");
  }

  const lock = parseAllDocuments(read("pnpm-lock.yaml")).at(-1).toJS();
  expect(Object.keys(lock.importers)).toEqual(["."]);
  for (const section of ["dependencies", "devDependencies", "optionalDependencies"]) {
    for (const name of Object.keys(manifest[section])) {
      expect(lock.snapshots).toHaveProperty([
        `${name}@${lock.importers["."][section][name].version}`,
      ]);
    }
  }
  expect(Object.keys(lock.packages).filter((id) => id.startsWith("knip@"))).toEqual([]);
});

test("a lockfile is written as pnpm writes it", () => {
  const text = readFileSync(join(PROJECT_ROOT, "pnpm-lock.yaml"), "utf8");
  expect(rewriteLockfile(text, parseLockfile(text))).toBe(text);
});

test("renames the command and the product, but no file or stored format", () => {
  const kept = ' format: "brine", ~/.brine, brine.log, BRINE_DEBUG, the schema `brine`';
  expect(renamed(`Brine: run \`brine init\`.${kept}`, "x")).toBe(`X: run \`x init\`.${kept}`);
  expect(renamed("[a](#brines-git), [b](https://a.example/#brine)", "x")).toBe(
    "[a](#xs-git), [b](https://a.example/#brine)",
  );
});

test("the manual loses the course's sections, and its paths follow the files", () => {
  const { write, path } = openRepository(scratchFolder());
  write({ "docs/testing.md": "", "src/app.ts": "", "src/core/loop.ts": "", "README.md": "" });
  const page = `[App](../10-team/product/src/app.ts#L1), [loop](../10-team/src/core/loop.ts),
[small](../10-team/src/app.ts), [lesson](../10-team), [more](testing.md#the-courses-tests).

## The course's tests

Gone.

## Examples

node 10-team/product/examples/tools.ts; pnpm --filter 10 chat

## The course and the product

Gone.
`;
  expect(
    standingAlone(page, "10-team", path("docs")),
  ).toBe(`[App](../src/app.ts#L1), [loop](../src/core/loop.ts),
small, lesson, more.

## Examples

node examples/tools.ts; pnpm chat
`);
});

test("refuses a bad name, or a folder that is in use, and writes nothing", () => {
  const { root, write, path } = openRepository(scratchFolder());
  for (const name of ["", "My Agent", "a/b", "-x", "1st", "x".repeat(31), "git", "test"]) {
    const check = () => checkName(name, { scripts: { test: "" } });
    expect(check).toThrow(/cannot be the name|Choose another/);
  }
  expect(() => run(path("new"), "zod")).toThrow("Choose another");
  write({ ".env": "mine" });
  for (const target of [root, path(".env")]) {
    expect(() => run(target, "x")).toThrow("not an empty folder");
  }
  expect(() => run(join(PROJECT_ROOT, "mine"), "x")).toThrow("inside the course");
  expect(globSync("*", { cwd: root })).toEqual([]);
});
