// Which features a test file needs: the one whose folder it is in, and any on its `// Needs:` line.
// The file runs with only those, and is left out of the run if one of them has been removed.
import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const PRODUCT = join(import.meta.dirname, "../..");
export const TEST_FILES = ["test/**/*.test.ts", "src/features/*/test/**/*.test.ts"];

export function needsOf(file) {
  const text = readFileSync(file, "utf8");
  const own = /[/\\]features[/\\]([^/\\]+)[/\\]test[/\\]/.exec(file)?.[1] ?? [];
  const named = /^\/\/ Needs: (.*)$/m.exec(text)?.[1].split(/[\s,]+/) ?? [];
  const wantsAll = /^\/\/ Runs with every feature that there is\.$/m.test(text);
  return { names: [own, named].flat().filter(Boolean), wantsAll };
}

export function testsOfRemovedFeatures() {
  const isGone = (name) => !existsSync(join(PRODUCT, "src/features", name));
  const files = globSync(TEST_FILES, { cwd: PRODUCT }).map((file) => join(PRODUCT, file));
  return files.filter((file) => needsOf(file).names.some(isGone));
}
