// A fork renames the product in lib/name.ts alone, so no other source may spell the name out.

import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const SOURCE = join(import.meta.dirname, "../../10-team/product/src");
const SPELT_OUT = /\bBrine\b|(?<![\w./@-])brine (-|[a-z]+\b)/;

function linesThatName(file) {
  const code = readFileSync(join(SOURCE, file), "utf8").replace(
    /^\s*(\/\/|\/?\*).*| \/\/ .*/gm,
    "",
  );
  return code
    .split("\n")
    .flatMap((line) => (SPELT_OUT.test(line) ? `${file}: ${line.trim()}` : []));
}

test("the product's messages take its name from lib/name.ts", () => {
  const files = globSync("**/*.ts", { cwd: SOURCE, exclude: ["features/*/test"] });
  expect(files).toContain("app.ts");
  expect(files.flatMap(linesThatName)).toEqual([]);
});
