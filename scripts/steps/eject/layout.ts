// Moves the product's files up out of `product/`, and the kernel in among those of its core.

import { posix } from "node:path";
import { belongsToProduct, KERNEL } from "../product.ts";

const COURSE_FOLDERS = /^(src|test|exercise|demo|default_workspace)(\/|$)/;
const COURSE_FILES = [
  "README.md",
  "demo.ts",
  "vitest.config.ts",
  // It only extends the step's.
  "product/tsconfig.json",
  // A saved run of the evals says nothing of another's model and prompts.
  "product/evals/baseline.json",
];

/** Where a path of the step goes in the ejected project; undefined if it is left behind. */
export function ejectedPath(path: string): string | undefined {
  if (COURSE_FILES.includes(path)) return undefined;
  if (belongsToProduct(path)) return path.replace(/^product(\/|$)/, "");
  return `${path}/`.startsWith(KERNEL) || !COURSE_FOLDERS.test(path) ? path : undefined;
}

/** For the text of a file that was at `path` in the step. */
export function withMovedPaths(text: string, path: string): string {
  const [before, after] = [posix.dirname(path), posix.dirname(ejectedPath(path) ?? path)];
  const relinked = text.replace(/(?<=")(\.\.\/)+(src\/core|bin)\/[^"]+(?=")/g, (written) => {
    const target = posix.join(before, written);
    const leavesProduct = path.startsWith("product/") && !target.startsWith("product/");
    return leavesProduct ? posix.relative(after, target).replace(/^(?!\.)/, "./") : written;
  });
  // A list that names both folders of source now needs only one.
  return withoutProductFolder(
    relinked.replace(/(?<=product\/src)(",\s*"src\/core(?=")|\n!src\/core$)/gm, ""),
  );
}

export function withoutProductFolder(text: string): string {
  return text.replace(/\bproduct\/(?=(src|test|examples|evals|default_workspace)\b)/g, "");
}
