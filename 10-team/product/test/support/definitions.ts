// The features that Brine has when a test runs it in its own process. See needs.ts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { base } from "../../src/base/index.ts";
import * as features from "../../src/features/index.ts";
import { needsOf, PRODUCT } from "./needs.ts";
import { testChannels } from "./test-channel.ts";

const list = readFileSync(join(PRODUCT, "src/features/index.ts"), "utf8");
const folders = new Map(
  list.matchAll(/default as (\w+) \} from "\.\/([\w-]+)/g).map((found) => found.slice(1)),
);
const known = new Map();

export function definitionsForTest() {
  const file = expect.getState().testPath;
  if (!known.has(file)) known.set(file, needsOf(file));
  const { names, wantsAll } = known.get(file);
  const wanted = Object.entries(features).filter(
    ([key]) => wantsAll || names.includes(folders.get(key)),
  );
  return [base, ...wanted.map(([, feature]) => feature), ...testChannels()];
}
