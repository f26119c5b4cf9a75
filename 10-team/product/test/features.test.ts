// Each feature can be removed by deleting its folder and its line: nothing else names it.

import { existsSync, globSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { base } from "../src/base/index.ts";
import { PACKAGE_FOLDER } from "../src/lib/installation.ts";
import { FEATURES } from "./support/definitions.ts";
import { needsOf, PRODUCT, TEST_FILES } from "./support/needs.ts";
import { wordsOfferedBy } from "./support/offered.ts";

/** Folder names that are also ordinary words, or that name an idea which the base has too. */
const ORDINARY =
  "api approvals backup console crons import memory sandbox subagents team undo update voice web".split(
    " ",
  );
/** The console is a page over the API, and is removed with it. */
const MAY_NAME = { api: ["console"] };

/** These guard what a removed feature leaves in a workspace, and other programs' files. */
const GUARDS = ["config/limit-settings.ts", "backup/secrets.ts", "sensitive-files/paths.ts"];

/** In the course, the kernel is outside src/. */
const KERNEL = join(relative(PRODUCT, PACKAGE_FOLDER), "src/core/*");

const read = (path) => readFileSync(join(PRODUCT, path), "utf8");
const featureOf = (path) => /^src[/\\]features[/\\]([^/\\]+)[/\\]/.exec(path)?.[1];
const shipped = globSync(["src/**", "default_workspace/**", "examples/**", KERNEL], {
  cwd: PRODUCT,
})
  .filter((path) => statSync(join(PRODUCT, path)).isFile())
  .filter((path) => !/[/\\]test[/\\]|features.index\.ts$/.test(path))
  .filter((path) => !GUARDS.some((guard) => path.endsWith(guard)))
  .map((path) => ({ path, text: read(path) }));

let ofBase;

async function namesOf(name, definition) {
  ofBase ??= await wordsOfferedBy([base]);
  const { tools = [], variables = [], settings = {}, defaults } = definition;
  const offered = (await wordsOfferedBy([base, definition])).difference(ofBase);
  const files = defaults ? globSync("{skills,agents}/*", { cwd: defaults }) : [];
  const plainWords = [...ORDINARY, "cookie", "storage", "forget", "reflect", "remember"];
  const own = [
    name,
    ...tools,
    ...variables,
    ...Object.keys(settings),
    ...files.map((path) => basename(path)),
  ];
  return [...offered, ...own.filter((word) => !plainWords.includes(word))];
}

test("each folder in features/ has one line in the list", () => {
  const folders = readdirSync(join(PRODUCT, "src/features")).filter((name) => name !== "index.ts");
  expect([...FEATURES.keys()].sort()).toEqual(folders.sort());
});

describe.each([["the base"], ...FEATURES])("%s", (name, definition) => {
  test("starts with no other feature, and nothing else names it", async () => {
    const names = definition ? await namesOf(name, definition) : [];
    if (!definition) expect([...(await wordsOfferedBy([base]))]).toContain("/help");
    const others = shipped.filter(
      ({ path }) => ![name, ...(MAY_NAME[name] ?? [])].includes(featureOf(path)),
    );
    const mentions = names.flatMap((word) => {
      const pattern = new RegExp(
        `(?<![a-z\\d./-])${RegExp.escape(word)}(?![a-z\\d-]${word[0] === "/" ? "|[/.]\\w" : ""})`,
        "i",
      );
      return others
        .filter(({ text }) => pattern.test(text))
        .map(({ path }) => `${word} in ${path}`);
    });
    expect(mentions, "If one is only an ordinary word, add it to ORDINARY.").toEqual([]);
  });
});

test("a test file names each feature that it imports from", () => {
  function featuresUsedBy(path, seen = new Set()) {
    if (seen.has(path) || !existsSync(join(PRODUCT, path))) return [];
    seen.add(path);
    const isTest = /(^|[/\\])test[/\\]/.test(path);
    const imports = isTest
      ? (read(path).match(/(?<=^(import|export|\}) .*?")\.[^"]+\.ts/gm) ?? [])
      : [];
    const further = imports.map((to) => relative(PRODUCT, join(PRODUCT, dirname(path), to)));
    return [featureOf(path) ?? [], ...further.map((next) => featuresUsedBy(next, seen))].flat();
  }

  const files = globSync(TEST_FILES, { cwd: PRODUCT });
  const faults = files.flatMap((path) => {
    const { names } = needsOf(join(PRODUCT, path));
    const unnamed = new Set(featuresUsedBy(path)).difference(new Set(names));
    return [...unnamed].map((name) => `${path} needs ${name}`);
  });
  expect(files.length).toBeGreaterThan(0);
  expect(faults).toEqual([]);
});
