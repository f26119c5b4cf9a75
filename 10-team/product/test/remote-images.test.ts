// An image in the agent's words must not make a viewer fetch its address.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withoutImages } from "../src/lib/markdown-images.ts";
import { chat } from "./support/brine.ts";
import { fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { loadedBy } from "./support/loaded-by.ts";

test("an image becomes a link, and code that is no image stays as it is", () => {
  const code = "`vec![1]` [a](b)\n```\n#![allow(x)]\n```";
  expect(withoutImages(`![a](b) ${code}`)).toBe(`[a](b) ${code}`);
  expect(loadedBy("![a](b) <img src=c>")).toHaveLength(2);
});

test("an exported session loads nothing that the agent wrote", async () => {
  const api = await fakeApi('![a](https://a.test/b) <img src="https://a.test/c"> https://a.test/d');
  const cwd = folder();
  await chat(["Hi", "/export a.html", "/export a.md"], { env: api.env, args: ["--cwd", cwd] });
  const html = readFileSync(join(cwd, "a.html"), "utf8");
  expect(html).toMatch(/default-src 'none'.*a\.test\/d/s);
  expect(html).not.toMatch(/<[^>]*a\.test/);
  expect(loadedBy(readFileSync(join(cwd, "a.md"), "utf8"))).toEqual([]);
});
