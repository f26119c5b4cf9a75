// The launcher joins the source and caches it. Nobody should be able to tell, except by the speed.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { folder, put } from "./support/files.ts";
import { STEP } from "./support/installed.ts";

const CACHE = "node_modules/.cache/brine";

const PROGRAM = {
  "package.json": '{ "type": "module" }',
  "dist/command/main.cjs": "A checkout must not run what an earlier pack left behind.",
  "product/src/word.ts": 'export class Word { text: string = "dill"; }',
  "product/src/late/index.ts": `
    import { Word } from "../word.ts";
    console.log("late");
    export const word = new Word();
    export const place = import.meta.url;`,
  "product/src/main.ts": `
    import { Word } from "./word.ts";
    export async function start() {
      console.log(new Error().stack.includes("main.ts") ? "source" : "joined");
      const { word, place } = await import("./late/index.ts");
      console.log(word.text, word instanceof Word, place.endsWith("/src/late/index.ts"));
    }`,
};

/** The real launcher and libraries, around a small program. */
function step() {
  const root = folder(PROGRAM);
  cpSync(join(STEP, "bin"), join(root, "bin"), { recursive: true });
  mkdirSync(join(root, "node_modules"));
  for (const name of readdirSync(join(STEP, "node_modules"))) {
    if (name.startsWith(".")) continue;
    symlinkSync(join(STEP, "node_modules", name), join(root, "node_modules", name), "junction");
  }
  return root;
}

async function start(root, env = {}) {
  const launcher = join(root, "bin/brine.js");
  return (await promisify(execFile)(process.execPath, [launcher], { env })).stdout;
}

test("an edit takes effect at the next start, and a mistake in it is placed", async () => {
  const root = step();
  const dill = "joined\nlate\ndill true true\n";
  expect(await Promise.all([start(root), start(root)])).toEqual([dill, dill]);
  const { ino } = statSync(join(root, CACHE, "joined.bin"));
  expect(await start(root)).toBe(dill);
  expect(statSync(join(root, CACHE, "joined.bin")).ino).toBe(ino);

  put(root, { "product/src/word.ts": PROGRAM["product/src/word.ts"].replace("dill", "salt") });
  expect(await start(root)).toBe("joined\nlate\nsalt true true\n");
  expect(readdirSync(join(root, CACHE))).toEqual(["joined.bin"]);

  const word =
    'import text from "./a.json" with { type: "json" }; export class Word { text = text; }';
  put(root, { "product/src/word.ts": word });
  for (const text of ["mace", "sage"]) {
    put(root, { "product/src/a.json": `"${text}"` });
    expect(await start(root)).toBe(`joined\nlate\n${text} true true\n`);
  }

  for (const mistake of ["const = 1;", "missing();"]) {
    put(root, { "product/src/word.ts": `export class Word {}\n${mistake}` });
    await expect(start(root)).rejects.toThrow(/src.word\.ts:2/);
  }
}, 60_000);

test("the source runs as it is when debugging, or when there can be no cache", async () => {
  const root = step();
  expect(await start(root, { BRINE_DEBUG: "1" })).toBe("source\nlate\ndill true true\n");
  put(root, { "node_modules/.cache": "in the way" });
  expect(await start(root)).toBe("source\nlate\ndill true true\n");
}, 60_000);

test("a bundled library is one copy, whichever of its entry points is imported", async () => {
  const root = step();
  put(root, {
    "product/src/main.ts": `
      import { APIError } from "@anthropic-ai/sdk";
      import { BadRequestError } from "@anthropic-ai/sdk/core/error";
      export function start() {
        console.log(new Error().stack.includes("main.ts") ? "source" : "joined");
        console.log(BadRequestError.prototype instanceof APIError);
      }`,
  });
  expect(await start(root)).toBe("joined\ntrue\n");
});

test("this step's own source can be joined", async () => {
  const script = 'console.log(await (await import("./bin/prebundle.js")).prebundled())';
  const run = promisify(execFile)(process.execPath, ["-e", script], { cwd: STEP });
  expect((await run).stdout).toContain("start");
}, 60_000);
