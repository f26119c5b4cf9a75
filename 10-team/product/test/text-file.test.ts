// Short texts, in which a statistical detector of encodings goes wrong.
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTextFile } from "../src/lib/text-file.ts";
import { folder, SAVED } from "./support/files.ts";

const encodings = SAVED.filter(([name]) => /plainly|BOM|^as /.test(name));

test.each(encodings)("a short text saved %s is read exactly", (_, save) => {
  for (const text of ["- Likes piña colada\n", "Grüße\n", "a: b"]) {
    expect(readTextFile(join(folder({ "a.md": save(text) }), "a.md"))).toBe(text);
  }
});
