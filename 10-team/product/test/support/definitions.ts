// The features that Brine has when a test runs it in its own process. See needs.ts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { base } from "../../src/base/index.ts";
import * as features from "../../src/features/index.ts";
import { needsOf, PRODUCT } from "./needs.ts";
import { testChannels } from "./test-channel.ts";

const list = readFileSync(join(PRODUCT, "src/features/index.ts"), "utf8");
const folderOf = (key) => new RegExp(`as ${key} } from "./([\\w-]+)`).exec(list)[1];

/** Each feature's definition, by the name of its folder. */
export const FEATURES = new Map(
  Object.entries(features).map(([key, feature]) => [folderOf(key), feature]),
);

const known = new Map();
const added = new Set();
let latest = [];

/** Gives Brine one more feature, until the test ends. */
export function addDefinition(definition) {
  added.add(definition);
  onTestFinished(() => added.delete(definition));
}

export function definitionsForTest() {
  const file = expect.getState().testPath;
  if (!known.has(file)) known.set(file, needsOf(file));
  const { names, wantsAll } = known.get(file);
  const wanted = [...FEATURES].filter(([name]) => wantsAll || names.includes(name));
  const all = [base, ...wanted.map(([, feature]) => feature), ...testChannels(), ...added];
  // Brine builds the config's schema once for each list.
  if (all.length !== latest.length || all.some((each, at) => each !== latest[at])) latest = all;
  return latest;
}
