// `steps eject --without`, and its list of what belongs to each feature.

import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { checkLinks, manualPages, whyDead } from "../steps/check/links.ts";
import { listSteps } from "../steps/course.ts";
import { eject } from "../steps/eject/eject.ts";
import { FEATURE_PARTS } from "../steps/eject/feature-parts.ts";
import { checkWithout, featuresOf } from "../steps/eject/without.ts";
import { removeCode } from "../steps/eject/without-code.ts";
import { withoutMentions } from "../steps/eject/without-mentions.ts";
import { MARKED, MARKED_FILES } from "../steps/eject/without-packaging.ts";
import { findProductStep } from "../steps/product.ts";
import { PROJECT_ROOT } from "./support/course.ts";
import { openRepository, scratchFolder } from "./support/repository.ts";

const step = findProductStep(listSteps(PROJECT_ROOT));
const product = join(step.folder, "product");
const load = (path) => import(join(product, path));
const textOf = (...path) => readFileSync(join(...path), "utf8");

describe("scripts/steps/eject/feature-parts.ts", () => {
  const entries = Object.entries(FEATURE_PARTS);

  test("has an entry for each feature", () => {
    expect(Object.keys(FEATURE_PARTS).sort()).toEqual(featuresOf(step));
  });

  test("names only pages and sections that exist, and each page that is named after a feature", () => {
    const from = join(PROJECT_ROOT, "docs/any.md");
    const parts = entries.flatMap(([, { manual }]) => manual);
    expect(parts.flatMap((part) => whyDead(PROJECT_ROOT, from, part) ?? [])).toEqual([]);
    const named = globSync(`{${featuresOf(step)}}*.md`, { cwd: join(PROJECT_ROOT, "docs") });
    expect(parts).toEqual(expect.arrayContaining(named));
  });

  test("lists each feature's commands, flags, tools, settings and variables", async () => {
    const { base } = await load("src/base/index.ts");
    const { FEATURES } = await load("test/support/definitions.ts");
    const { wordsOfferedBy } = await load("test/support/offered.ts");
    const ofBase = await wordsOfferedBy([base]);
    const missing = [];
    for (const [name, definition] of FEATURES) {
      const { tools = [], variables = [], settings = {} } = definition;
      const shown = (await wordsOfferedBy([base, definition])).difference(ofBase);
      const words = [...shown, ...tools, ...variables, ...Object.keys(settings)];
      const isListed = (word) => FEATURE_PARTS[name]?.offers.includes(word.replace("brine ", ""));
      missing.push(...words.filter((word) => !isListed(word)).map((word) => `${name}: ${word}`));
    }
    expect(missing).toEqual([]);
  });

  test("gives a feature only fixtures that no test opens without it", async () => {
    const { needsOf, TEST_FILES } = await load("test/support/needs.ts");
    const tests = globSync(TEST_FILES, { cwd: product }).map((path) => join(product, path));
    const texts = new Map(tests.map((file) => [file, textOf(file)]));
    for (const [name, { fixtures = [] }] of entries) {
      for (const fixture of fixtures) {
        expect(existsSync(join(product, "test/fixtures", fixture)), fixture).toBe(true);
        const users = tests.filter((file) => texts.get(file).includes(fixture));
        expect(users.filter((file) => !needsOf(file).names.includes(name))).toEqual([]);
      }
    }
  });
});

test("each mark in the packaging names a feature", () => {
  const marks = MARKED_FILES.flatMap((path) => {
    const folder = step.files.includes(path) ? step.folder : PROJECT_ROOT;
    return [...textOf(folder, path).matchAll(MARKED)].map(([, , name]) => name);
  });
  expect(marks).toContain("postgres");
  expect(featuresOf(step)).toEqual(expect.arrayContaining(marks));
});

test("the names are tidied, and a wrong choice is refused with its cause", () => {
  expect(checkWithout(step, ["team", " WeChat", "", "team", "discord"])).toEqual([
    "discord",
    "team",
    "wechat",
  ]);
  expect(() => checkWithout(step, ["slack"])).toThrow(/no feature "slack".* api, approvals, /);
  expect(() => checkWithout(step, ["../base"])).toThrow("no feature");
  expect(() => checkWithout(step, ["api"])).toThrow("console needs api");
});

test("a fork lacks the features, and all that only they use", { timeout: 120_000 }, () => {
  const { root, read, has, git } = openRepository(scratchFolder());
  const without = "api approvals console discord documents mcp postgres team update".split(" ");
  eject(PROJECT_ROOT, root, { name: "sea-salt", without }, () => {});

  const gone = `src/features/team src/features/crons/console src/features/crons/test/cron-form.test.ts
    src/features/voice/test/with-discord.test.ts test/package.slow.test.ts test/fixtures/team-v1.json
    docs/discord.md docs/console.png`;
  const kept = `src/features/telegram test/support/channel-contract.ts docs/team.md
    test/fixtures/session-v1-command.jsonl test/fixtures/workspace-step-03.tar.gz`;
  expect(`${gone} ${kept}`.split(/\s+/).filter(has)).toEqual(kept.split(/\s+/));
  expect(read("src/features/index.ts")).not.toContain("team");
  expect(read("src/features/crons/index.ts")).not.toContain("views:");
  for (const path of globSync("src/features/*/index.ts", { cwd: root })) {
    expect(read(path).includes("import { join }"), path).toBe(/ join\(/.test(read(path)));
  }

  const { dependencies, devDependencies, scripts, overrides } = JSON.parse(read("package.json"));
  const libraries = `discord.js @embedpdf/pdfium preact @types/pg axe-core
    @modelcontextprotocol/server-everything htmlparser2 string-width typebox @types/node`;
  const isInstalled = (name) => name in { ...dependencies, ...devDependencies };
  expect(libraries.split(/\s+/).filter(isInstalled).join(" ")).toBe(
    "htmlparser2 string-width typebox @types/node",
  );
  expect([scripts.approvals, overrides]).toEqual([undefined, undefined]);
  expect(read("pnpm-lock.yaml") + read("pnpm-workspace.yaml")).not.toMatch(/discord|sqlite3/);

  const { services, volumes } = parse(read("compose.yaml"));
  expect([Object.keys(services), volumes]).toEqual([["brine"], { workspace: null }]);
  expect(read("Dockerfile") + read("compose.yaml")).not.toMatch(/health|8000/i);
  expect(read(".ci/run").match(/bubblewrap|chromium|postgresql/g)).toEqual(["bubblewrap"]);

  git("init");
  expect(manualPages(root).flatMap((page) => [...checkLinks(root, page)])).toEqual([]);
  expect(read("README.md")).toContain("[Telegram](docs/telegram.md), [WeChat]");
  expect(read("docs/team.md").match(/^## .*/gm)).toEqual(["## Subagents"]);
  expect(read("docs/team.md")).toMatch(/^> Features left out of this project: .*approvals/m);
  expect(read("docs/packages.md")).not.toContain("## Updating");
  expect(read("docs/commands.md")).not.toMatch(/`\/(team|board|approve|mcp)\b/);
});

test("a helper or a library stays while any remaining file uses it", () => {
  const { root, write, has } = openRepository(scratchFolder());
  write({
    "src/app.ts": 'const text = "brush"; await import("shared/deep.js");',
    "src/lib/tool.ts": "",
    "src/features/jars/index.ts": 'import "../../lib/tool.ts"; import "shared"; import "brush";',
    "test/jars.test.ts": '// Needs: pots, jars\nimport "./outer.ts"; import "./common.ts";',
    "test/pots.test.ts": '// Needs: pots\nimport "./common.ts";',
    "test/outer.ts": 'import "./inner.ts";',
    "test/inner.ts": 'import.meta.resolve("@glass/lids/lid.wasm");',
    "test/common.ts": 'import "cloth";',
  });
  expect(removeCode(root, ["jars"], ["src/features/jars"]).sort()).toEqual([
    "@glass/lids",
    "brush",
  ]);
  expect(globSync("test/*", { cwd: root }).sort()).toEqual(["test/common.ts", "test/pots.test.ts"]);
  expect(has("src/lib/tool.ts")).toBe(true);
});

test("rows, items and examples that are only about what is gone leave a page", () => {
  const gone = {
    code: (text) => text.includes("jar"),
    link: (target) => target === "jars.md",
    title: (text) => text === "Jars",
  };
  const page = `Use \`/a\`, \`/jar\` or
\`/b\`. Both \`/a\` and \`/jar\` are quick.

| Command | Does |
|---|---|
| \`/jar\`, \`/jar x\\|y\` | Fills |
| Lids | See [Jars](jars.md) |
| \`/a\`; \`/jar\` | Adds; fills |
| Jars | Shines |
| Pots | The same |
| \`/b\` | Bakes, in a [jar](jars.md) |

| Only |
|---|
| Jars |

\`\`\`sh
fill jar
bake
\`\`\`
`;
  expect(
    withoutMentions(page, gone),
  ).toBe(`Use \`/a\` or \`/b\`. Both \`/a\` and \`/jar\` are quick.

| Command | Does |
|---|---|
| \`/a\` | Adds |
| Jars | Shines |
| Pots | The same |
| \`/b\` | Bakes, in a [jar](jars.md) |

\`\`\`sh
bake
\`\`\`
`);
});
