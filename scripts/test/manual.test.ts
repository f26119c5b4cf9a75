// The manual, checked against what the product really has.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { listSteps } from "../steps/course.ts";
import { findProductStep } from "../steps/product.ts";

const root = resolve(import.meta.dirname, "../..");
const product = join(findProductStep(listSteps(root)).folder, "product");
const load = (path) => import(join(product, path));
const page = (name) => readFileSync(join(root, "docs", name), "utf8");
const pages = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));

/** Those that a text never gives as a word of their own. */
function missingFrom(text, names) {
  expect(names.length).toBeGreaterThan(5);
  return names.filter(
    (name) => !new RegExp(`(?<![\\w-])${RegExp.escape(name)}(?![\\w-])`).test(text),
  );
}

function keysIn({ def }) {
  const inner = [def.innerType, def.element, def.valueType, def.in, def.options ?? []].flat();
  const own = Object.entries(def.shape ?? {}).flatMap(([key, schema]) => [key, ...keysIn(schema)]);
  return [...own, ...inner.filter(Boolean).flatMap(keysIn)];
}

test("every key of the config is in the manual, and each section and limit is on its page", async () => {
  const { DEFINITIONS } = await load("src/app.ts");
  const settings = (await load("src/base/settings.ts")).settingsOf(DEFINITIONS);
  expect(missingFrom(pages.map(page).join("\n"), keysIn(settings))).toEqual([]);
  expect(missingFrom(page("configuration.md"), Object.keys(settings.shape))).toEqual([]);
  expect(missingFrom(page("limits.md"), keysIn(settings.shape.limits))).toEqual([]);
});

test("every slash command, tool and subcommand is on its page", async () => {
  const { chat } = await load("test/support/brine.ts");
  const { stdout } = await chat(["/help", "/status"]);
  const commands = stdout.match(/^\/[\w-]+/gm).filter((name) => name !== "/explain");
  expect(missingFrom(page("commands.md"), commands)).toEqual([]);
  expect(missingFrom(page("tools.md"), /^Tools +(.*)/m.exec(stdout)[1].split(", "))).toEqual([]);

  const help = (await chat([], { args: ["--help"] })).stdout;
  const subcommands = help.split("Commands:")[1].match(/(?<=^ {2})\w+/gm);
  expect(missingFrom(page("commands.md"), subcommands)).toEqual([]);
  expect(
    missingFrom(pages.map(page).join("\n"), help.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm)),
  ).toEqual([]);
});

test("every fixture is of a format that the manual lists, and every page is in the README", () => {
  expect(missingFrom(page("formats.md"), readdirSync(join(product, "test/fixtures")))).toEqual([]);
  expect(missingFrom(readFileSync(join(root, "README.md"), "utf8"), pages)).toEqual([]);
});

test.each(["README.md", "00-chat-loop/README.md", "package.json"])(
  "%s fetches the pnpm that the course pins",
  (name) => {
    const read = (path) => readFileSync(join(root, path), "utf8");
    const fetched = read(name).match(/(?<=(npx|--yes|-g|--global) )pnpm(@[\d.]+)?/g);
    expect(new Set(fetched)).toEqual(new Set([JSON.parse(read("package.json")).packageManager]));
  },
);
