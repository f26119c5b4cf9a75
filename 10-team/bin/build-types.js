// Writes the SDK's type declarations into dist/types.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export function buildTypes(step) {
  const tsc = join(step, "node_modules/typescript/bin/tsc");
  const options = { cwd: step, encoding: "utf8" };
  // Each further thread would work out the same types again.
  const words = [tsc, "-p", "tsconfig.sdk.json", "--singleThreaded"];
  const { stdout, stderr } = spawnSync(process.execPath, words, options);

  // tsc leaves out a file that has a type which it cannot name. That matters only if the SDK's
  // types lead there, and then a user would silently get `any`.
  const needed = new Set([join(step, "dist/types/product/src/index.d.ts")]);
  for (const file of needed) {
    if (!existsSync(file)) {
      throw new Error(`The SDK needs ${file}, which tsc did not write:\n${stdout}${stderr}`);
    }
    for (const [, path] of readFileSync(file, "utf8").matchAll(/"(\.\.?\/[^"]+)\.ts"/g)) {
      needed.add(join(dirname(file), `${path}.d.ts`));
    }
  }
}
